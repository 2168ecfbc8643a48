// The expected results for one customer with two sessions, independent of the runtime's code.
import { UNCERTAIN } from "./fixtures";

export const STALE = "stale";

const RESULT_BY_SEND_SCENARIO = {
  accepted: "completed",
  refused: "TOOL_REJECTED",
  unreachable: "TOOL_UNREACHABLE",
};

export const RESULT_BY_CASE_STATE = {
  open: UNCERTAIN,
  happened: "completed",
  did_not_happen: "TOOL_REJECTED",
};

/** Each command returns the outcome that the runtime must give. */
export function createReferenceModel(now) {
  /** By session, the prompt that it is waiting at. */
  const waiting = [null, null];
  /** By confirmation id: `{ answer, settledAt }`. */
  const writes = new Map();
  const anyWrite = (matches) => [...writes.values()].some(matches);
  const isBlocked = () => anyWrite(({ answer }) => answer === UNCERTAIN);
  const isLive = (session, id) => waiting[session]?.id === id && waiting[session].expiresAt > now();

  return {
    writes,
    getPendingStepId: (session) => waiting[session]?.id,
    show: (session, prompt) => void (waiting[session] = { ...prompt, shownAt: now() }),
    cancel: (session) => void (waiting[session] = null),
    invoke: (prompt) => (isBlocked() ? UNCERTAIN : prompt),
    select: (session, id) => (isLive(session, id) ? "needs_confirmation" : STALE),

    confirm(session, id, scenario) {
      if (writes.has(id)) return writes.get(id).answer;
      if (!isLive(session, id)) return STALE;
      const { shownAt } = waiting[session];
      waiting[session] = null;
      if (isBlocked()) return UNCERTAIN;
      if (anyWrite(({ settledAt }) => settledAt > shownAt)) return STALE;
      writes.set(id, { answer: RESULT_BY_SEND_SCENARIO[scenario] ?? UNCERTAIN });
      return writes.get(id).answer;
    },

    moveCase(id, state) {
      const settledAt = state === "open" ? undefined : now();
      writes.set(id, { answer: RESULT_BY_CASE_STATE[state], settledAt, wasDecided: true });
    },
  };
}

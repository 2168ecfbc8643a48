import { createRuntimeError } from "@/lib/runtime/errors";

export const RECEIPT = { ok: true, data: { order: "A-1" } };

const createRejectedSendResult = (code, overrides = {}) => ({
  kind: "refused",
  failure: { ok: false, error: createRuntimeError(code), ...overrides },
});

/** By scenario: whether the remote system writes, and the send result. */
const SEND_SCENARIOS = {
  accepted: { writes: true, sendResult: { kind: "happened", output: RECEIPT } },
  reply_lost: {
    writes: true,
    sendResult: { kind: "unknown", reason: "The connection was reset." },
  },
  request_lost: {
    writes: false,
    sendResult: { kind: "unknown", reason: "No answer came in time." },
  },
  refused: { writes: false, sendResult: createRejectedSendResult("TOOL_REJECTED") },
  unreachable: { writes: false, sendResult: createRejectedSendResult("TOOL_UNREACHABLE") },
  sold_out: {
    writes: false,
    sendResult: createRejectedSendResult("TOOL_REJECTED", { refresh: "fruit" }),
  },
};

/** An in-memory transport and remote system, controlled by `scenario` and `isLookupAvailable`. */
export function createFakeRemoteSystem() {
  const holds = {};
  const system = {
    scenario: "accepted",
    isLookupAvailable: true,
    sends: [],
    lookUps: [],
    /** The keys that it has written. */
    written: new Set(),

    /** Blocks the result of the next `send` or `lookUp`, after it has taken effect. */
    hold(call) {
      let arrive, release;
      const reached = new Promise((resolve) => (arrive = resolve));
      const released = new Promise((resolve) => (release = resolve));
      holds[call] = () => {
        delete holds[call];
        arrive();
        return released;
      };
      return { reached, release };
    },

    transport: {
      name: "scripted",
      async send(request, { key, deadlineAt }) {
        const { writes, sendResult } = SEND_SCENARIOS[system.scenario];
        system.sends.push({ request, key, deadlineAt });
        if (writes) system.written.add(key);
        await holds.send?.();
        return sendResult;
      },
      async lookUp(_request, key) {
        system.lookUps.push(key);
        const lookupResult = system.written.has(key)
          ? { kind: "found", output: RECEIPT }
          : { kind: "not_found" };
        const { isLookupAvailable } = system;
        await holds.lookUp?.();
        return isLookupAvailable ? lookupResult : { kind: "failed", reason: "It answered 503." };
      },
      redact: (_request, data) => data && { ...data, card: undefined },
    },
  };
  return system;
}

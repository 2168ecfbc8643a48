import { createRuntimeError } from "../errors";
import { retryWithRefreshedDependency } from "../flow/advance-operation";
import { getExecutionReference } from "../session/session-state";
import { checkReplyAccess } from "../tools/authorize-tool";
import type { Turn } from "../turn/turn";
import type { TurnDecision, TurnDecisionOf } from "../turn/turn-decision";
import { createErrorReply, type TurnReply } from "../turn/turn-result";
import {
  createUncertainReply,
  isExecutionInFlight,
  toExecutionReply,
  type JournalEntry,
} from "./journal-entry";

/** Answers a used approval key with its result or, if that has `refresh`, with new choices. */
export async function handleRepeatedApproval(
  turn: Turn,
  entry: JournalEntry,
): Promise<TurnDecisionOf<"wait" | "interim" | "await">> {
  if (isExecutionInFlight(entry)) return { kind: "await", entry };
  const { approvalKey, outcome } = entry;
  const { flow } = turn.state;
  if (flow?.answers === approvalKey) return { kind: "wait", flow };

  const last = getExecutionReference(turn.state);
  const operation = last?.approvalKey === approvalKey && last.operation;
  const retryDecision =
    operation &&
    outcome?.ok === false &&
    (await retryWithRefreshedDependency(turn, operation, outcome));
  if (retryDecision) return { kind: "wait", flow: { ...retryDecision.flow, answers: approvalKey } };
  return {
    kind: "interim",
    reply: replayJournalEntry(turn, entry),
    executionReference: { approvalKey },
  };
}

/**
 * An approval key outlives the grant that it was used under, so a replay checks the grant again. A
 * `perform` key is derived from the grant, and matches nothing after it expires.
 */
export function replayJournalEntry(turn: Turn, entry: JournalEntry): TurnReply {
  const reply = toExecutionReply(entry);
  const isSettled = entry.outcome !== null && entry.openCase === null;
  const error = isSettled && turn.performedToolId === null && checkReplyAccess(turn, reply);
  if (!error) return reply;
  if (reply.status !== "completed") return createErrorReply(error, entry.toolId);
  // An error reply would claim that nothing was written.
  const message = "This was done earlier. For your privacy, its details are no longer shown.";
  return { status: "completed", data: {}, message, tool: reply.tool };
}

/**
 * Blocks a write while an earlier one on its lock key has no known outcome. A pending one is
 * superseded, but only after the new one is approved.
 */
export function getLockConflictDecision(
  turn: Turn,
  kind: "interim" | "finish",
): TurnDecision | null {
  const entry = turn.lock?.holder;
  if (!entry) return null;
  if (isExecutionInFlight(entry)) return { kind: "await", entry };
  if (entry.openCase === null) return kind === "finish" ? { kind: "supersede", entry } : null;
  const executionReference =
    entry.actor === turn.state.owner ? { approvalKey: entry.approvalKey } : undefined;
  return { kind, reply: createUncertainReply(entry), executionReference };
}

/** Returns `write`, or the reason that its claim would fail according to `turn.lock`. */
export function checkWriteLock(turn: Turn, write: TurnDecisionOf<"write">): TurnDecision {
  const { approval, operation } = write;
  const conflict = getLockConflictDecision(turn, "finish");
  if (conflict || (turn.lock?.caseSettledAt ?? 0) <= approval.frozenAt) return conflict ?? write;
  const staleError = createRuntimeError("CONFIRMATION_STALE", { retry: operation.origin });
  return { kind: "finish", reply: createErrorReply(staleError, approval.toolId) };
}

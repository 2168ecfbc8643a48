import { buildFlowPrompt } from "../flow/flow";
import { findJournalEntry, toExecutionReply } from "../journal/journal-entry";
import { checkReplyAccess } from "../tools/authorize-tool";
import type { Turn } from "../turn/turn";
import { createErrorReply, type TurnReply } from "../turn/turn-result";

interface VisibleReplies {
  /** The pending flow's prompt or, with none pending, the last reply. */
  current: TurnReply | null;
  /** The last turn's reply if it left the flow pending, such as a stale click's error. */
  interimReply: TurnReply | null;
}

function redactUnauthorizedReply(turn: Turn, reply: TurnReply | null): TurnReply | null {
  const error = reply && checkReplyAccess(turn, reply);
  return error ? createErrorReply(error, reply.tool?.id) : reply;
}

async function loadLastReply({ db, state: { last } }: Turn): Promise<TurnReply | null> {
  if (!last || "status" in last) return last;
  const entry = await findJournalEntry(db, last.approvalKey);
  return entry && toExecutionReply(entry);
}

export async function loadVisibleReplies(turn: Turn): Promise<VisibleReplies> {
  const { state, expired, context } = turn;
  if (expired?.details?.retry) return { current: createErrorReply(expired), interimReply: null };
  const last = redactUnauthorizedReply(turn, await loadLastReply(turn));
  if (!state.flow) return { current: last, interimReply: null };
  const current = redactUnauthorizedReply(turn, buildFlowPrompt(state.flow, context.now));
  // The prompt of an expired step is the same error that a click on it returned.
  const isDuplicate = current?.status === "error" && current.message === last?.message;
  return { current, interimReply: isDuplicate ? null : last };
}

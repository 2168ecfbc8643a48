import { randomUUID } from "node:crypto";
import { executeCommand, type IdempotencyGuard } from "@/lib/platform/commands/execute-command";
import type { Actor } from "@/lib/platform/context/actor";
import { toFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { recordCompletedWrite } from "../chat/stored-dialogue";
import { applyToolEffects } from "../situations/apply-tool-effects";
import type { LocalWriteTool, ToolFailure, ToolResult } from "../tools/tool";
import { commitTurn } from "../turn/commit-turn";
import type { Turn } from "../turn/turn";
import type { TurnDecisionOf } from "../turn/turn-decision";
import { toTurnReply, type TurnReply } from "../turn/turn-result";
import { buildSettlementSql, claimLocalWrite } from "./execution-repository";

/** A success commits its `data` to the journal, even if that is a `ToolFailure`. */
type JournalResult = Result<ToolResult, string>;

const TURN_CONFLICT = toFailure("TURN_CONFLICT", "A concurrent turn took the key or the session.");

/** Claims the approval key, then settles the execution and swaps the session in one statement. */
function createJournalGuard(
  turn: Turn,
  { approval, operation }: TurnDecisionOf<"write">,
): IdempotencyGuard<Actor, JournalResult> {
  const executionId = randomUUID();
  const { approvalKey, toolId } = approval;
  return {
    async claim({ db }) {
      const isClaimed = await claimLocalWrite({ ...turn.context, db }, approval, executionId);
      return isClaimed ? null : TURN_CONFLICT;
    },
    async complete({ db, now }, result) {
      if (!result.ok) return result;
      const outcome = result.data;
      if (outcome.ok) applyToolEffects(turn, toolId, outcome);
      if (outcome.ok) recordCompletedWrite(turn, toTurnReply(outcome, toolId));
      const executionReference = outcome.ok ? undefined : { approvalKey, operation };
      const reply = await commitTurn(
        turn,
        { kind: "finish", reply: toTurnReply(outcome, toolId), executionReference },
        { db, write: buildSettlementSql(executionId, outcome, { now, from: "sender" }) },
      );
      return reply ? result : TURN_CONFLICT;
    },
  };
}

function isToolFailure(failure: Failure<string>): failure is ToolFailure {
  return failure !== TURN_CONFLICT;
}

/**
 * The claim, the write, its outcome and the session commit together, so a local write is never
 * uncertain. Returns null if the turn must be retried, to be answered from the journal.
 */
export async function executeLocalWrite(
  turn: Turn,
  tool: LocalWriteTool,
  decision: TurnDecisionOf<"write">,
): Promise<TurnReply | null> {
  const context = { ...turn.context, db: turn.db };
  const options = { idempotency: createJournalGuard(turn, decision) };
  const result = await executeCommand<Actor, JournalResult>(
    context,
    async ({ db }) => {
      const outcome = await tool.apply(decision.approval.write.request, { ...context, db });
      return outcome.ok ? toSuccess(outcome) : outcome;
    },
    options,
  );
  if (result.ok) return toTurnReply(result.data, tool.id);
  // The rollback released the approval key. Journal the failure under it, or a late repeat could
  // make the write that the user saw fail.
  if (isToolFailure(result)) {
    const recordFailure = (): Promise<JournalResult> => Promise.resolve(toSuccess(result));
    await executeCommand(context, recordFailure, options);
  }
  return null;
}

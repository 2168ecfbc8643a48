import { randomUUID } from "node:crypto";
import { getActorCustomer } from "@/lib/platform/context/actor";
import type { FrozenRemoteWrite, RemoteWriteTool } from "../tools/tool";
import { buildTurnWritesSql } from "../turn/commit-turn";
import type { Turn } from "../turn/turn";
import type { TurnDecisionOf } from "../turn/turn-decision";
import { toTurnReply, type TurnReply } from "../turn/turn-result";
import { claimRemoteWrite } from "./execution-repository";
import { sendClaimedWrite } from "./send-claimed-write";

/**
 * Commits the claim, sends outside any transaction, then settles. A crash in between leaves a claim
 * that passes `deadlineAt` and becomes a case. Returns null if the turn must be retried, to be
 * answered from the journal.
 */
export async function executeRemoteWrite(
  turn: Turn,
  tool: RemoteWriteTool,
  { approval, operation }: TurnDecisionOf<"write">,
): Promise<TurnReply | null> {
  const { actor } = turn.context;
  // `tool.freeze` produced this write, so it is a remote one.
  const { delivery, request } = approval.write as FrozenRemoteWrite;
  const encrypted = turn.transportRegistry.encrypt(randomUUID(), delivery.transport, request);
  const deadlineAt = Math.min(turn.clock() + delivery.timeLimitMs, turn.responseDeadlineAt);
  const { identity, phone } = getActorCustomer(actor);
  const customer = {
    name: identity?.name ?? identity?.email ?? "A caller",
    email: identity?.email ?? null,
    phone,
  };
  const changes = { flow: null, last: { approvalKey: approval.approvalKey, operation } };
  const isClaimed = await claimRemoteWrite(
    turn,
    approval,
    { encrypted, deadlineAt, dispatch: { ...delivery, title: tool.title, customer } },
    (condition) => buildTurnWritesSql(turn, changes, "sent", condition),
  );
  if (!isClaimed) return null;

  const sendResult = await sendClaimedWrite(turn, encrypted, deadlineAt, {
    sessionId: actor.sessionId,
    toolId: tool.id,
  });
  return sendResult === null || (!sendResult.ok && sendResult.refresh)
    ? null
    : toTurnReply(sendResult, tool.id);
}

import { getReplyGrantRequirement } from "../tools/authorize-tool";
import type { Turn } from "../turn/turn";
import type { TurnCommand } from "../turn/turn-commands";
import type { TurnDecision } from "../turn/turn-decision";
import type { TurnReply } from "../turn/turn-result";
import type { ChatInterpreter } from "./interpreter";

/** Lets later messages refer to the write that produced `reply`. */
export function recordCompletedWrite(turn: Turn, reply: TurnReply): void {
  const { state, context } = turn;
  if (reply.status !== "completed" || !reply.tool || context.actor.kind !== "user") return;
  if (getReplyGrantRequirement(turn, reply)) return;
  state.completed = { toolId: reply.tool.id, data: reply.data, completedAt: context.now };
}

/** A form or a button supersedes chat's question. "Start over" also resets its queue. */
export function updateDialogueAfterCommand(
  { state }: Turn,
  interpreter: ChatInterpreter,
  command: TurnCommand,
): void {
  if (command.kind === "cancel")
    state.dialogue &&= interpreter.resetDialogue(state.dialogue.memory);
  else state.dialogue &&= interpreter.discardQuestion(state.dialogue.memory);
}

/** Whether chat's next queued request starts after `decision` is committed. */
export function canStartQueuedRequest(
  { state, context, isDetour }: Turn,
  interpreter: ChatInterpreter,
  command: TurnCommand,
  decision: TurnDecision,
): boolean {
  const keepsFlow = decision.kind === "interim" || isDetour === true;
  if (decision.kind === "wait" || (keepsFlow && state.flow) || !state.dialogue) return false;
  const isInDialogue =
    command.kind === "chat" ||
    (command.kind === "cancel" && context.channel === "chat") ||
    (command.kind === "confirm" && !command.isInForm);
  return isInDialogue && interpreter.hasQueuedRequest(state.dialogue.memory);
}

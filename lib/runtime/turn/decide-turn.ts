import type { ChatState } from "../chat/chat-state";
import { handleChatMessage } from "../chat/handle-chat-message";
import { updateDialogueAfterCommand } from "../chat/stored-dialogue";
import { recordCustomerMessage } from "../chat/transcript";
import {
  handleApprove,
  handleCancel,
  handleConfirm,
  handleInvoke,
  handleSelect,
} from "../flow/transitions";
import {
  checkWriteLock,
  getLockConflictDecision,
  handleRepeatedApproval,
} from "../journal/replay-execution";
import { createSignInRequiredError } from "../tools/authorize-tool";
import { findAnsweredSelection, loadPreviousExecution } from "./perform-command";
import type { Turn } from "./turn";
import type { TurnCommand } from "./turn-commands";
import type { TurnDecision } from "./turn-decision";
import { createErrorReply } from "./turn-result";

export async function decideTurn(
  turn: Turn,
  chat: ChatState,
  command: TurnCommand,
): Promise<TurnDecision> {
  if (command.kind === "chat" && turn.context.actor.kind === "bill_link")
    return { kind: "finish", reply: createErrorReply(createSignInRequiredError()) };
  if (command.kind === "perform") await loadPreviousExecution(turn, command);
  // The journal takes precedence: its result outlives the session and its flow.
  if (turn.execution) return handleRepeatedApproval(turn, turn.execution);
  if (turn.context.channel === "chat" && command.kind !== "chat")
    await recordCustomerMessage(turn, chat.interpreter.phrase, describeButtonClick(turn, command));
  const conflict = "tool" in command && getLockConflictDecision(turn, "interim");
  if (conflict) return conflict;
  const decision = await dispatchCommand(turn, chat, command);
  if (command.kind !== "chat" && decision.kind !== "interim")
    updateDialogueAfterCommand(turn, chat.interpreter, command);
  return decision.kind === "write" ? checkWriteLock(turn, decision) : decision;
}

async function dispatchCommand(
  turn: Turn,
  chat: ChatState,
  command: TurnCommand,
): Promise<TurnDecision> {
  switch (command.kind) {
    case "invoke":
      return handleInvoke(turn, command);
    case "approve":
      return handleApprove(turn, command);
    case "select":
      return handleSelect(turn, command);
    case "confirm":
      return handleConfirm(turn, command);
    case "cancel":
      return handleCancel(turn);
    case "chat":
      return handleChatMessage(turn, chat, command);
    case "perform": {
      const selection = findAnsweredSelection(turn, command);
      return selection
        ? handleSelect(turn, { selectionId: selection.id, choice: command.choice ?? "" })
        : handleInvoke(turn, command);
    }
  }
}

/** The transcript text for a button click in chat. It never includes input values. */
function describeButtonClick({ state: { flow }, catalog }: Turn, command: TurnCommand): string {
  if ("tool" in command) return catalog.tools.get(command.tool)?.title ?? "Go on";
  if (command.kind !== "select") return command.kind === "confirm" ? "Confirm" : "Start over";
  const options = flow?.step.kind === "selection" ? flow.step.options : [];
  return options.find(({ id }) => id === command.choice)?.label ?? "That one";
}

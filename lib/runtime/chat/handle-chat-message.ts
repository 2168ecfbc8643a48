import { randomUUID } from "node:crypto";
import { buildFlowPrompt } from "../flow/flow";
import { handleCancel, handleInvoke, handleSelect } from "../flow/transitions";
import { getLockConflictDecision } from "../journal/replay-execution";
import { loadSession } from "../session/session-repository";
import { toPendingFlow } from "../session/session-view";
import { applySituationActionsToTurn } from "../situations/apply-tool-effects";
import { validateModelStart } from "../situations/situations";
import {
  checkToolAccess,
  getReplyGrantRequirement,
  pickRequiredGrant,
} from "../tools/authorize-tool";
import type { Turn } from "../turn/turn";
import type { ChatInput, TurnCommand } from "../turn/turn-commands";
import type { TurnDecision } from "../turn/turn-decision";
import { createErrorReply, type TurnReply } from "../turn/turn-result";
import { createModelCaller } from "./call-model";
import type { ChatState } from "./chat-state";
import type {
  InterpreterContext,
  InterpreterResult,
  ProposedAction,
  SideAnswer,
} from "./interpreter";
import { appendToTranscript, getVisibleTranscript, recordCustomerMessage } from "./transcript";

function createInterpreterContext(
  turn: Turn,
  chat: ChatState,
  last: TurnReply | null,
): InterpreterContext {
  const { context, catalog, state } = turn;
  const isActive = (name: string): boolean => state.situations.some((entry) => entry.name === name);
  return {
    context,
    last,
    completed: state.completed ?? null,
    memory: state.dialogue?.memory ?? {},
    history: getVisibleTranscript(turn),
    pending: state.flow && {
      ...toPendingFlow(state.flow),
      prompt: buildFlowPrompt(state.flow, context.now),
    },
    tools: catalog.tools,
    isOffered: (tool) => !checkToolAccess(turn, tool),
    situations: () => ({
      applying: catalog.situations.filter(
        ({ name }) => isActive(name) || turn.recentlyResolved.includes(name),
      ),
      startable: catalog.situations.filter(
        (entry) => !isActive(entry.name) && !validateModelStart(entry, state.situations),
      ),
      resolvable: catalog.situations.filter(({ name, who }) => who === "model" && isActive(name)),
    }),
    changeSituations(actions) {
      applySituationActionsToTurn(turn, actions, { by: "model" });
    },
    callModel: createModelCaller(turn, chat),
  };
}

async function invokeProposedTool(
  turn: Turn,
  proposal: Extract<ProposedAction, { kind: "invoke" }>,
  pageGrants: ChatInput["expectedGrants"],
): Promise<TurnDecision> {
  const tool = turn.catalog.tools.get(proposal.tool);
  const { actor } = turn.context;
  const lockKey = tool && tool.kind !== "read" ? tool.getLockKey?.(actor) : undefined;
  if (lockKey !== undefined)
    turn.lock = (await loadSession(turn.db, actor.sessionId, { lockKey })).lock;
  // A message can be misinterpreted, so it approves nothing: without an approval key, even a write
  // that needs no confirmation gets a preview. A tool with `hasSecretInput` is the exception.
  if (tool?.hasSecretInput) turn.keys.approvalKey ??= randomUUID();
  // Every message carries the page's grants, but only a tool that requires one is bound to it.
  const expectedGrants = pickRequiredGrant(tool, pageGrants);
  const decision =
    getLockConflictDecision(turn, "interim") ??
    (await handleInvoke(turn, { ...proposal, expectedGrants }));
  turn.isDetour = proposal.isDetour;
  return decision;
}

async function applyInterpretation(
  turn: Turn,
  { proposal, say }: InterpreterResult,
  pageGrants: ChatInput["expectedGrants"],
): Promise<TurnDecision> {
  const { flow } = turn.state;
  if (proposal.kind === "invoke") return invokeProposedTool(turn, proposal, pageGrants);
  if (proposal.kind === "cancel") {
    const { reply } = handleCancel(turn);
    return { kind: "finish", reply: { ...reply, message: proposal.message ?? reply.message } };
  }
  if (proposal.kind === "refuse")
    return { kind: "interim", reply: createErrorReply(proposal.error) };
  if (proposal.kind === "choose" && flow?.step.kind === "selection") {
    return handleSelect(turn, { selectionId: flow.step.id, choice: proposal.choice });
  }
  if (proposal.kind === "resume" && flow) return { kind: "wait", flow };
  return { kind: "interim", reply: { status: "completed", data: null, message: say } };
}

function appendPreface(turn: Turn, chat: ChatState, text: string, grantName?: string): void {
  // The model's text may contain account data, so it is shown only while the grant lasts.
  const [modelGrantName] = chat.modelCalls > 0 ? Object.keys(turn.context.grants ?? {}) : [];
  appendToTranscript(turn, { by: "assistant", text, shownWhile: grantName ?? modelGrantName });
  chat.prefaces.push(text);
}

async function appendSideAnswer(
  turn: Turn,
  chat: ChatState,
  { say, read }: SideAnswer,
): Promise<void> {
  if (say !== undefined) appendPreface(turn, chat, say);
  const tool = read && turn.catalog.tools.get(read.tool);
  if (!read || tool?.kind !== "read") return;
  const decision = await handleInvoke(turn, read);
  if (!("reply" in decision)) return;
  const { reply } = decision;
  const grantName = getReplyGrantRequirement(turn, reply)?.grant;
  appendPreface(turn, chat, chat.interpreter.phrase(reply, tool), grantName);
}

/** Converts a chat message to a command that a form could have sent, with the same checks. */
export async function handleChatMessage(
  turn: Turn,
  chat: ChatState,
  { message, isInHistory, expectedGrants }: Extract<TurnCommand, { kind: "chat" }>,
): Promise<TurnDecision> {
  const { interpreter } = chat;
  const { flow, dialogue } = turn.state;
  const last = await recordCustomerMessage(
    turn,
    interpreter.phrase,
    isInHistory ? null : interpreter.mask(message, flow?.toolId ?? null, dialogue?.memory ?? {}),
  );
  const context = createInterpreterContext(turn, chat, last);
  const interpretation = await (message === null
    ? interpreter.interpretQueuedRequest(context)
    : interpreter.interpret(message, context));
  for (const answer of interpretation.sideAnswers ?? []) await appendSideAnswer(turn, chat, answer);
  const decision = await applyInterpretation(turn, interpretation, expectedGrants);

  const reply = "reply" in decision ? decision.reply : undefined;
  const comment =
    reply?.status === "completed" && reply.tool ? await interpretation.comment?.(reply) : undefined;
  const preface = comment ?? interpretation.say;
  if (preface !== undefined && preface !== reply?.message) appendPreface(turn, chat, preface);
  const { closing, returnTo, memory = {}, quickReplies, isPromptHidden } = interpretation;
  turn.state.dialogue = { memory, quickReplies, isPromptHidden };
  if (closing) appendToTranscript(turn, { by: "assistant", text: closing });
  chat.closing = closing;
  chat.returnTo = returnTo;
  return decision;
}

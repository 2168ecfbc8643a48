import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "@/lib/platform/context/actor";
import { formatChatReply, type ChatState } from "../chat/chat-state";
import type { ChatInterpreter } from "../chat/interpreter";
import { canStartQueuedRequest } from "../chat/stored-dialogue";
import { createErrorWithReason, createRuntimeError } from "../errors";
import { awaitExecution } from "../journal/await-execution";
import { executeLocalWrite } from "../journal/execute-local-write";
import { executeRemoteWrite } from "../journal/execute-remote-write";
import { toExecutionReply } from "../journal/journal-entry";
import { replayJournalEntry } from "../journal/replay-execution";
import type { RuntimeServices } from "../runtime-services";
import { consumeMessageQuota } from "../session/session-quota";
import type { SituationActions } from "../situations/situations";
import { requireTool } from "../tools/tool-catalog";
import { commitTurn } from "./commit-turn";
import { decideTurn } from "./decide-turn";
import { toTurnResult } from "./to-turn-result";
import { loadTurn, type Turn } from "./turn";
import { getJournalKeys, type TurnCommand } from "./turn-commands";
import type { TurnDecisionOf } from "./turn-decision";
import { createErrorReply, type TurnReply, type TurnResult } from "./turn-result";

/** One turn wins each round, so with backoff this covers a full rate-limit window of requests. */
const MAX_ATTEMPTS = 40;
const MAX_BACKOFF_MS = 500;

const START_QUEUED_REQUEST: TurnCommand = { kind: "chat", message: null, isInHistory: true };

export interface TurnResponse {
  result: TurnResult;
  /** The tool result's situation actions, for a channel whose agent tracks situations itself. */
  actions?: SituationActions;
}

/**
 * Load, decide, compare-and-swap. Deciding writes nothing, so a turn that loses the swap is
 * retried. This serializes a session across servers without holding a lock or a connection.
 */
export async function runTurn(
  services: RuntimeServices,
  interpreter: ChatInterpreter,
  actor: Actor,
  command: TurnCommand,
): Promise<TurnResponse> {
  const startedAt = performance.now();
  const keys = getJournalKeys(command, actor, services.catalog);
  const responseDeadlineAt =
    command.kind === "perform" ? services.clock() + command.withinMs : Infinity;
  const performedToolId =
    command.kind === "perform" && services.catalog.tools.has(command.tool) ? command.tool : null;
  const isInChat = command.kind === "chat" || command.isInChat === true;
  const modelResponses: ChatState["modelResponses"] = [];
  for (let attempt = 1; ; attempt += 1) {
    const turn = await loadTurn(services, actor, keys, isInChat);
    turn.performedToolId = performedToolId;
    turn.responseDeadlineAt = responseDeadlineAt;
    const chat: ChatState = { interpreter, modelResponses, modelCalls: 0, prefaces: [] };
    const reply =
      attempt > MAX_ATTEMPTS
        ? getFallbackReply(turn, createErrorReply(createRuntimeError("SESSION_BUSY")))
        : await runTurnAttempt(turn, chat, command);
    if (chat.returnTo !== undefined && reply?.internal?.shownWhile !== undefined)
      return runTurn(services, interpreter, actor, {
        kind: "chat",
        message: chat.returnTo,
        isInHistory: true,
      });
    if (reply) {
      let result = toTurnResult(formatChatReply(turn, chat, reply), turn, {
        startedAt,
        modelCalls: chat.modelCalls,
      });
      if (command.kind === "confirm") delete result.quickReplies;
      if (chat.canStartQueuedRequest && reply.status === "completed") {
        const next = await runTurn(services, interpreter, actor, START_QUEUED_REQUEST);
        result = appendNextResult(command, result, next.result);
      }
      return { result, actions: reply.internal?.actions ?? turn.actions };
    }
    await sleep(Math.random() * Math.min(2 ** attempt, MAX_BACKOFF_MS));
  }
}

/** A confirmation keeps its own status and data, which a repeat of it must return too. */
function appendNextResult(command: TurnCommand, result: TurnResult, next: TurnResult): TurnResult {
  return command.kind === "confirm"
    ? { ...result, next }
    : { ...next, message: [result.message, next.message].filter(Boolean).join(" ") };
}

/** `failure` claims that nothing was written, so an existing execution's result replaces it. */
function getFallbackReply(turn: Turn, failure: TurnReply): TurnReply {
  return turn.execution ? replayJournalEntry(turn, turn.execution) : failure;
}

async function runTurnAttempt(
  turn: Turn,
  chat: ChatState,
  command: TurnCommand,
): Promise<TurnReply | null> {
  // A turn over quota stores nothing, so it adds no load and does not extend the session.
  const quotaError = consumeMessageQuota(turn.state.budget, turn.catalog.limits, turn.context.now);
  if (quotaError) return getFallbackReply(turn, createErrorReply(quotaError));

  const decision = await decideTurn(turn, chat, command);
  chat.canStartQueuedRequest = canStartQueuedRequest(turn, chat.interpreter, command, decision);
  if (decision.kind === "write") return executeWrite(turn, decision);
  if (decision.kind === "supersede") {
    if (await turn.caseGateway.fence(turn, decision.entry.id)) return null;
    const reason =
      "Your earlier request is still being processed, so this one was not started. We will tell you how it ends.";
    return commitTurn(turn, {
      kind: "finish",
      reply: createErrorReply(
        createErrorWithReason("TOOL_REJECTED", reason),
        decision.entry.toolId,
      ),
    });
  }
  if (decision.kind !== "await") return commitTurn(turn, decision);
  return (await awaitExecution(turn, decision.entry, turn.responseDeadlineAt))
    ? null
    : toExecutionReply(decision.entry);
}

function executeWrite(turn: Turn, decision: TurnDecisionOf<"write">): Promise<TurnReply | null> {
  const tool = requireTool(turn.catalog, decision.approval.toolId);
  if (tool.kind === "read") throw new Error(`"${tool.id}" is a read, and has nothing to approve.`);
  turn.toolCalls += 1;
  // If the claim fails, the next attempt loads this lock to find the cause.
  turn.keys.lockKey = decision.approval.write.lockKey;
  return tool.kind === "local_write"
    ? executeLocalWrite(turn, tool, decision)
    : executeRemoteWrite(turn, tool, decision);
}

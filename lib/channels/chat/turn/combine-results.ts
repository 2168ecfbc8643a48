import type { InterpreterResult, SideAnswer } from "@/lib/runtime/chat/interpreter";
import type { JsonObject } from "@/lib/shared/json";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { DialogueMemory, type QueuedRequest } from "../dialogue/dialogue-memory";
import { NEXT_REQUEST_LABEL } from "./request-queue";

const QUESTION_TTL_MS = 15 * MINUTE_MS;

/** The outcome of routing each request of one message. */
export interface RoutedRequests {
  /** The one result that may change the flow or ask a question. */
  action?: InterpreterResult;
  /** The results that change nothing, in message order. */
  answers: InterpreterResult[];
  queue: QueuedRequest[];
}

/** Whether `result` keeps the pending flow and the remembered question. A null `question` ends it. */
export function isAnswer({ proposal, memory }: InterpreterResult): boolean {
  if (memory?.question !== undefined) return false;
  if (proposal.kind === "invoke") return proposal.isDetour === true;
  return proposal.kind === "say" || proposal.kind === "resume" || proposal.kind === "refuse";
}

function toSideAnswers({
  proposal,
  sideAnswers = [],
  say,
  closing,
}: InterpreterResult): SideAnswer[] {
  const read =
    proposal.kind === "invoke" ? { tool: proposal.tool, arguments: proposal.arguments } : undefined;
  const text = proposal.kind === "refuse" ? proposal.error.message : say;
  return [...sideAnswers, { say: text, read }, { say: closing }];
}

/** A verification attempt writes, and an error keeps its status, so neither can be a `SideAnswer`. */
function requiresOwnReply({ proposal }: InterpreterResult): boolean {
  return (
    proposal.kind === "refuse" ||
    (proposal.kind === "invoke" && proposal.tool === "verify_identity")
  );
}

/**
 * Merges a message's results into one, with the next turn's memory. Without an `action`, the
 * remembered question stays, and is repeated after the answers.
 */
export function combineResults(
  { action, answers, queue }: RoutedRequests,
  memory: DialogueMemory,
  { now, isFlowPending }: { now: number; isFlowPending: boolean },
): InterpreterResult {
  const results = action ? [...answers, action] : [...answers];
  const { question, draft, shown, unverifiedQuestion } = DialogueMemory.parse(
    results.reduce<JsonObject>((merged, result) => ({ ...merged, ...result.memory }), {
      question: action ? undefined : memory.question,
      draft: memory.draft,
      shown: memory.shown,
    }),
  );
  const isPromptKept = !action && (question !== undefined || isFlowPending);
  const prompt = isPromptKept
    ? memory.prompt
    : { quickReplies: action?.quickReplies ?? [], expiresAt: now + QUESTION_TTL_MS };

  const questionText = isPromptKept ? question?.questions[0]?.text : undefined;
  if (questionText && unverifiedQuestion === undefined && !answers.some(requiresOwnReply))
    results.push({ proposal: { kind: "say" }, say: questionText });
  const quickReplies = new Set([
    ...(prompt?.quickReplies ?? []),
    ...(action ? [] : answers.flatMap((answer) => answer.quickReplies ?? [])),
    ...(queue.length > 0 ? [NEXT_REQUEST_LABEL] : []),
  ]);
  const main = results.pop() ?? { proposal: { kind: isFlowPending ? "resume" : "say" } };
  return {
    ...main,
    sideAnswers: [...results.flatMap(toSideAnswers), ...(main.sideAnswers ?? [])],
    isPromptHidden: question !== undefined && main.proposal.kind === "say",
    quickReplies: quickReplies.size > 0 ? [...quickReplies] : undefined,
    memory: { question, draft, shown, prompt, unverifiedQuestion, queue },
  };
}

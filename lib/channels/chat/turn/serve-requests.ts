import { listMissingIntakeKeys } from "@/lib/features/booking";
import type { InterpreterContext, InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { hasVerificationAnswers } from "@/lib/shared/text/message/mask-message";
import type { QueuedRequest } from "../dialogue/dialogue-memory";
import type { ChatModel } from "../model/interpret-with-model";
import type { ParsedMessage } from "../parsed-message";
import type { ChatRequest } from "../parsing/chat-request";
import type { ChatIntent } from "../parsing/message-analysis";
import { isAnswer, type RoutedRequests } from "./combine-results";
import {
  MAX_QUEUED_REQUESTS,
  QUEUE_LIMIT_MESSAGE,
  quoteRequest,
  resetQueue,
} from "./request-queue";
import { routeRequest } from "./route-request";
import { isVerificationDetourAnswer, toVerificationDetour } from "./verification-detour";

/** Each answer can cost a tool call, and a turn has a limit of those. */
const MAX_ANSWERS = 4;

const QUESTION_INTENTS = new Set<ChatIntent>([
  "business_info",
  "services",
  "policy",
  "my_appointments",
  "billing",
  "smalltalk",
  "unknown",
]);
const APPOINTMENT_INTENTS = new Set<ChatIntent>(["book", "reschedule", "cancel_appointment"]);

const ADDITIVE_ADVERB = /\b(also|as well|after (that|this)|afterwards?|too\W*$)/i;
/** Other words for dropping a flow, such as "never mind", keep the queue. */
const RESET_PHRASE =
  /\b(start\w*|begin) (over|again|fresh)\b|\b(re(set|start)|everything|all|both)\b/i;

function isQuestion({ act, question }: ChatRequest): boolean {
  return QUESTION_INTENTS.has(act) || (question !== undefined && question !== "availability");
}

export function isIntakePending(pending: InterpreterContext["pending"]): boolean {
  const prompt = pending?.prompt;
  return prompt?.status === "needs_input" && listMissingIntakeKeys(prompt.missing).length > 0;
}

/** "Also book Emma a filling" follows the pending flow instead of replacing it. */
function isAdditionToPendingFlow({ request, session, memory }: ParsedMessage): boolean {
  return (
    session.pending !== null &&
    !isIntakePending(session.pending) &&
    memory.question === undefined &&
    (APPOINTMENT_INTENTS.has(request.act) ||
      (request.act === "inform" && request.novelty !== "existing")) &&
    (request.act === "cancel_appointment" || request.serviceIds.length > 0 || !!request.person) &&
    ADDITIVE_ADVERB.test(request.text)
  );
}

/**
 * Beside another request, a question cannot answer the remembered one, and its price or duration is
 * that of the service which the message names.
 */
function toSideQuestion(parsed: ParsedMessage, requests: ParsedMessage[]): ParsedMessage {
  const { question, draft } = parsed.memory;
  const memory = {
    ...parsed.memory,
    question: undefined,
    draft: question ? { ...question, questions: [] } : draft,
  };
  const isAboutService = ["price", "duration"].includes(parsed.request.question ?? "");
  const serviceIds =
    isAboutService && parsed.request.serviceIds.length === 0
      ? requests.flatMap(({ request }) => request.serviceIds)
      : parsed.request.serviceIds;
  return { ...parsed, memory, request: { ...parsed.request, serviceIds } };
}

function createAnswer(say: string): InterpreterResult {
  return { proposal: { kind: "say" }, say };
}

/**
 * Answers each question, routes the first other request and queues the rest. `source` reproduces
 * the parse of `requests`.
 */
export async function serveRequests(
  model: ChatModel | null,
  requests: [ParsedMessage, ...ParsedMessage[]],
  source: Omit<QueuedRequest, "index">,
): Promise<RoutedRequests> {
  const [{ memory, session }] = requests;
  const routed: RoutedRequests = { answers: [], queue: [...memory.queue] };
  const hasSeveralRequests = requests.length > 1;
  const isInDialogue = hasSeveralRequests || !!session.pending || memory.question !== undefined;
  const queuedQuotes: string[] = [];
  let isOverLimit = false;

  function enqueueRequest(parsed: ParsedMessage): void {
    if (routed.queue.length >= MAX_QUEUED_REQUESTS) {
      isOverLimit = true;
      return;
    }
    routed.queue.push({ ...source, index: requests.indexOf(parsed) });
    queuedQuotes.push(quoteRequest(parsed.masked));
  }

  // One request at most goes to the model, so its timeout and its steps stay those of one message.
  const modelRequest = requests.find(({ request }) => request.problems.length > 0) ?? requests[0];
  const urgentFirst = requests.toSorted(
    (a, b) => Number(!!b.request.isUrgent) - Number(!!a.request.isUrgent),
  );
  for (const parsed of urgentFirst) {
    const { request } = parsed;
    if (!isQuestion(request) && (routed.action || isAdditionToPendingFlow(parsed))) {
      enqueueRequest(parsed);
      continue;
    }
    if (routed.answers.length >= MAX_ANSWERS) {
      isOverLimit = true;
      continue;
    }
    const isSideQuestion = hasSeveralRequests && isQuestion(request) && request.act !== "unknown";
    let result = await routeRequest(
      parsed === modelRequest ? model : null,
      isSideQuestion ? toSideQuestion(parsed, requests) : parsed,
      source.now,
    );
    const { message } = parsed;
    const isSideRequest =
      isQuestion(request) ||
      hasVerificationAnswers(message, null) ||
      isVerificationDetourAnswer(message, memory);
    if (isInDialogue && isSideRequest) result = toVerificationDetour(result, parsed);

    const isRefusal = result.proposal.kind === "refuse";
    if (isAnswer(result) && (isSideRequest || isRefusal || hasSeveralRequests)) {
      const isPartial = isRefusal && hasSeveralRequests;
      routed.answers.push(
        isPartial ? createAnswer(`I didn't understand ${quoteRequest(parsed.masked)}.`) : result,
      );
    } else if (routed.action) {
      enqueueRequest(parsed);
    } else {
      routed.action = result;
      for (const followUp of result.followUpMessages ?? []) {
        isOverLimit ||= routed.queue.length >= MAX_QUEUED_REQUESTS;
        if (!isOverLimit)
          routed.queue.push({ ...source, message: followUp, index: 0, waitingFor: "nothing" });
      }
      if (result.proposal.kind === "cancel" && RESET_PHRASE.test(request.text))
        routed.queue = resetQueue(routed.queue);
    }
  }

  if (routed.action?.proposal.kind === "cancel" && routed.queue.length > 0)
    routed.action = {
      ...routed.action,
      proposal: { message: "All right.", ...routed.action.proposal },
    };
  else if (queuedQuotes.length > 0)
    routed.answers.push(createAnswer(`I'll get to ${queuedQuotes.join(" and ")} after this one.`));
  if (isOverLimit) routed.answers.push(createAnswer(QUEUE_LIMIT_MESSAGE));
  return routed;
}

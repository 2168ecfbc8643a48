import type { StoredDialogue } from "@/lib/runtime/session/session-state";
import type { JsonObject } from "@/lib/shared/json";
import { DialogueMemory, type QueuedRequest } from "../dialogue/dialogue-memory";
import type { ChatRequest, ChatVocabulary } from "../parsing/chat-request";
import { parseRequests } from "../parsing/parse-requests";

export const MAX_QUEUED_REQUESTS = 3;

/** The quick reply that drops the pending flow and keeps the queue. */
export const NEXT_REQUEST_LABEL = "Go to my next request";

export const QUEUE_LIMIT_MESSAGE = `I can keep ${MAX_QUEUED_REQUESTS} requests waiting, so please send the rest again afterward.`;

const MAX_QUOTED_CHARS = 80;

export function quoteRequest(text: string): string {
  return `“${text.length > MAX_QUOTED_CHARS ? `${text.slice(0, MAX_QUOTED_CHARS).toWellFormed()}…` : text}”`;
}

export function hasQueuedRequest(stored: JsonObject): boolean {
  const { question, unverifiedQuestion, queue } = DialogueMemory.parse(stored);
  return queue.length > 0 && question === undefined && unverifiedQuestion === undefined;
}

export function discardQuestion(stored: JsonObject): StoredDialogue {
  const { queue, draft } = DialogueMemory.parse(stored);
  return {
    memory: { queue, draft },
    quickReplies: queue.length > 0 ? [NEXT_REQUEST_LABEL] : undefined,
  };
}

/** An urgent request is discarded only from its own preview, so a reset keeps it. */
export function resetQueue(queue: QueuedRequest[]): QueuedRequest[] {
  return queue.filter(({ isUrgent }) => isUrgent);
}

export function resetDialogue(stored: JsonObject): StoredDialogue {
  return discardQuestion({ queue: resetQueue(DialogueMemory.parse(stored).queue) });
}

/** A queued booking was asked for beside another request, so it never amends that one's result. */
export function parseQueuedRequest(
  { index, ...input }: QueuedRequest,
  vocabulary: ChatVocabulary,
): ChatRequest | undefined {
  const request = parseRequests({ ...input, vocabulary })[index];
  const isNewBooking =
    (request?.act === "book" || request?.act === "inform") && request.novelty !== "existing";
  return isNewBooking ? { ...request, act: "book", novelty: "additional" } : request;
}

import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { ChatRequest, RequestsInput } from "./chat-request";
import { splitClauses } from "./clauses";
import { isEmergency } from "./is-emergency";
import { findMentions } from "./names/find-mentions";
import { parseRequest } from "./parse-request";
import { shareValues } from "./share-values";
import { splitRequests } from "./split-requests";
import { correctSpelling } from "./words/correct-spelling";
import { joinTokens, tokenizeMessage } from "./words/tokenize-message";

export type { RequestsInput } from "./chat-request";

function omitUndefined(request: ChatRequest): ChatRequest {
  return Object.fromEntries(
    Object.entries(request).filter(([, value]) => value !== undefined),
  ) as ChatRequest;
}

/** Parses `message` into its requests, in message order. Returns at least one. */
export function parseRequests(input: RequestsInput): [ChatRequest, ...ChatRequest[]] {
  const tokens = correctSpelling(tokenizeMessage(input.message), input.vocabulary);
  const message = { tokens, mentions: findMentions(tokens, input.vocabulary) };
  // An emergency must not wait behind another request.
  const spans = isEmergency(toCanonicalText(joinTokens(tokens, "word")))
    ? [{ clauses: splitClauses(message) }]
    : splitRequests(message, input);
  const requests = shareValues(spans.map((span) => parseRequest(message, span, input)));
  return requests.map(omitUndefined) as [ChatRequest, ...ChatRequest[]];
}

import type { ChatVocabulary } from "./chat-request";
import type { MessageAnalysis, MessageInput } from "./message-analysis";
import { parseRequests } from "./parse-requests";

export type { ChatIntent, MessageAnalysis, MessageInput } from "./message-analysis";

const EMPTY_VOCABULARY: ChatVocabulary = { services: [], providers: [], people: [] };
const ANALYSIS_FIELDS = new Set<string>([
  "act",
  "smallTalkKind",
  "date",
  "time",
  "bound",
  "partOfDay",
  "ordinal",
  "number",
  "amount",
  "payments",
  "frequency",
] satisfies (keyof MessageAnalysis)[]);

/**
 * The intent and entities of the first request, parsed without a business's names. `isUnsure` is
 * set where chat would ask: for a problem, or an existing appointment with no action.
 */
export function parseMessage(input: MessageInput): MessageAnalysis {
  const [request] = parseRequests({ ...input, vocabulary: EMPTY_VOCABULARY });
  const isBareReference =
    request.act === "book" && request.novelty === "existing" && request.calendar.length === 0;
  return {
    ...Object.fromEntries(Object.entries(request).filter(([field]) => ANALYSIS_FIELDS.has(field))),
    act: request.act,
    ...((request.problems.length > 0 || isBareReference) && { isUnsure: true }),
  };
}

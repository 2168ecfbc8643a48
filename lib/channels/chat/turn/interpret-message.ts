import { getSettings } from "@/lib/platform/settings/business-settings";
import type { InterpreterContext, InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { maskFreeText } from "@/lib/shared/text/mask-free-text";
import { hasVerificationAnswers, maskMessage } from "@/lib/shared/text/message/mask-message";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatTime24Hour } from "@/lib/shared/time/format-time";
import { parseDialogueMemory } from "../dialogue/dialogue-memory";
import { resumeUrgentRequest } from "../dialogue/route-urgent-request";
import { loadCustomerData } from "../load-customer-data";
import type { ChatModel } from "../model/interpret-with-model";
import type { ParsedMessage } from "../parsed-message";
import type { ChatRequest } from "../parsing/chat-request";
import { parseRequests } from "../parsing/parse-requests";
import { combineResults, type RoutedRequests } from "./combine-results";
import { ensureEmergencyMessage } from "./ensure-emergency-message";
import { keepUrgentRequest } from "./keep-urgent-request";
import { NEXT_REQUEST_LABEL, parseQueuedRequest, quoteRequest } from "./request-queue";
import { routeRequest } from "./route-request";
import { isIntakePending, serveRequests } from "./serve-requests";
import { isVerificationDetourAnswer, maskChatMessage } from "./verification-detour";

const DIALOGUE_STATE_BY_STATUS = {
  needs_input: "input",
  needs_selection: "selection",
  needs_confirmation: "confirmation",
  completed: "nothing",
  error: "input",
} as const;

/** What all requests of one turn share. */
type TurnData = Pick<ParsedMessage, "business" | "customer" | "memory" | "session">;

async function loadTurnData(session: InterpreterContext): Promise<TurnData> {
  const { context } = session;
  const [business, customer] = await Promise.all([getSettings(context), loadCustomerData(context)]);
  return { business, customer, session, memory: parseDialogueMemory(session.memory, context.now) };
}

function toParsedMessage(data: TurnData, request: ChatRequest): ParsedMessage {
  const message = request.text;
  return { ...data, request, analysis: request, message, masked: maskMessage(message, null) };
}

/** Masks the parts of `request` that a question quotes or a draft stores. */
function maskQuotedText(request: ChatRequest): ChatRequest {
  const { problems, reason } = request;
  return {
    ...request,
    problems: problems.map((problem) => ({ ...problem, text: maskFreeText(problem.text, true) })),
    reason: reason && maskFreeText(reason, true),
  };
}

function toResult(routed: RoutedRequests, { memory, session }: TurnData): InterpreterResult {
  const isFlowPending = session.pending !== null;
  return combineResults(routed, memory, { now: session.context.now, isFlowPending });
}

/** Verification answers and intake answers are used whole, whatever conjunctions they contain. */
function isSingleAnswer(message: string, { session: { pending }, memory }: TurnData): boolean {
  return (
    isIntakePending(pending) ||
    hasVerificationAnswers(message, pending?.toolId ?? null) ||
    isVerificationDetourAnswer(message, memory)
  );
}

export async function interpretMessage(
  model: ChatModel | null,
  message: string,
  session: InterpreterContext,
): Promise<InterpreterResult> {
  const data = await loadTurnData(session);
  const { business, customer: vocabulary, memory } = data;
  const { context, pending } = session;
  if (message.toLowerCase() === NEXT_REQUEST_LABEL.toLowerCase()) {
    const action = { proposal: { kind: "cancel", message: "All right." } } as const;
    return toResult({ action, answers: [], queue: memory.queue }, data);
  }

  const now = `${getLocalDate(context.now, business.timeZone)}T${formatTime24Hour(context.now, business.timeZone)}`;
  const waitingFor = memory.question
    ? "selection"
    : DIALOGUE_STATE_BY_STATUS[pending?.prompt.status ?? "completed"];
  const isAboutPlan = pending?.toolId === "record_agreement";
  const input = { now, waitingFor, isAboutPlan, vocabulary };
  const masked = maskChatMessage(message, pending?.toolId ?? null, session.memory);
  const requests = parseRequests({ ...input, message });
  const emergency = requests.find(({ act }) => act === "emergency");

  let parsedRequests: [ParsedMessage, ...ParsedMessage[]];
  if (emergency || requests.length === 1 || isSingleAnswer(message, data)) {
    const request = emergency ?? requests[0];
    const storableRequest = masked === message ? request : maskQuotedText(request);
    parsedRequests = [{ ...toParsedMessage(data, storableRequest), message, masked }];
  } else {
    // The queue stores `masked`, so its indexes must be those of that text's requests.
    const [first, ...rest] =
      masked === message ? requests : parseRequests({ ...input, message: masked });
    parsedRequests = [
      toParsedMessage(data, first),
      ...rest.map((request) => toParsedMessage(data, request)),
    ];
  }
  const source = { message: masked, now, waitingFor };
  const routed = await serveRequests(model, parsedRequests, source);
  const result = toResult(keepUrgentRequest(routed, session, now), data);
  return ensureEmergencyMessage(result, message, business.emergencyMessage);
}

export async function interpretQueuedRequest(
  model: ChatModel | null,
  session: InterpreterContext,
): Promise<InterpreterResult> {
  const data = await loadTurnData(session);
  const { memory } = data;
  const [queued, ...queue] = memory.queue;
  // A concurrent turn may have started the request, or another flow.
  if (!queued || session.pending || memory.question !== undefined)
    return toResult({ answers: [], queue: memory.queue }, data);
  if (queued.isUrgent)
    return toResult({ action: resumeUrgentRequest(queued.message), answers: [], queue }, data);
  const request = parseQueuedRequest(queued, data.customer);
  if (!request) return toResult({ answers: [], queue }, data);
  const action = await routeRequest(model, toParsedMessage(data, request), queued.now);
  const answer = {
    proposal: { kind: "say" },
    say: `Now for ${quoteRequest(request.text)}.`,
  } as const;
  return toResult({ action, answers: [answer], queue }, data);
}

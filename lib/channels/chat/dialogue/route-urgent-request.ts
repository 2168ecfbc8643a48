import { listEarliestUrgentSlots, type AvailableSlot } from "@/lib/features/booking";
import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDateWithoutYear, formatTime, formatTime24Hour } from "@/lib/shared/time/format-time";
import { HOUR_MS } from "@/lib/shared/time/units";
import type { ParsedMessage } from "../parsed-message";
import type { ChatRequest } from "../parsing/chat-request";
import { isUrgent } from "../parsing/intents/is-urgent";
import { parseRequests } from "../parsing/parse-requests";
import { getFlowAction } from "./appointments/dialogue-context";
import { proposeInvocation } from "./route-billing";

export const URGENT_TOOL_ID = "request_urgent_help";

/** The limit of the tool's `reason`. */
const MAX_REASON_CHARS = 2000;

type RouteMessage = (parsed: ParsedMessage) => Promise<InterpreterResult | null>;

async function listSlots({ session }: ParsedMessage): Promise<AvailableSlot[]> {
  return session.tools.get("book")?.isBuiltIn ? listEarliestUrgentSlots(session.context) : [];
}

export function formatSlotLabel({ date, startsAt }: AvailableSlot, timeZone: string): string {
  return `${formatDateWithoutYear(date)} at ${formatTime(startsAt, timeZone)}`;
}

/** The `reason` of the urgent request that awaits approval, if there is one. */
export function getPendingUrgentReason({ pending }: ParsedMessage["session"]): string | undefined {
  const reason = pending?.toolId === URGENT_TOOL_ID && pending.arguments.reason;
  return typeof reason === "string" ? reason : undefined;
}

/** The urgent messages in `history`, if the last write sent an urgent request within an hour. */
function getSentUrgentReason({
  pending,
  completed,
  history,
  context,
}: ParsedMessage["session"]): string | undefined {
  if (pending || completed?.toolId !== URGENT_TOOL_ID) return undefined;
  if (context.now - completed.completedAt > HOUR_MS) return undefined;
  const messages = history.filter(
    ({ by, text }) => by === "customer" && isUrgent(toCanonicalText(text)),
  );
  return messages
    .map(({ text }) => text)
    .join("\n")
    .slice(-MAX_REASON_CHARS)
    .toWellFormed();
}

/** "The first one" and "9:30" refer to `slots`. */
function resolveOfferedSlot(
  { ordinal, calendar }: ChatRequest,
  slots: AvailableSlot[],
): ChatRequest["calendar"] {
  const [expression] = calendar;
  const isBareTime =
    calendar.length === 1 && expression?.role === "target" && !expression.date && !expression.bound;
  const slot = ordinal
    ? slots.at(ordinal > 0 ? ordinal - 1 : ordinal)
    : slots.find(({ time }) => isBareTime && time === expression.time);
  return slot ? [{ role: "target", date: slot.date, time: slot.time }] : calendar;
}

/** Routes `parsed` as a new booking, by default for the person whom `reason` mentions. */
async function routeUrgentBooking(
  parsed: ParsedMessage,
  reason: string,
  routeMessage: RouteMessage,
): Promise<InterpreterResult | null> {
  const { session, business, customer: vocabulary } = parsed;
  const { now: instant } = session.context;
  const now = `${getLocalDate(instant, business.timeZone)}T${formatTime24Hour(instant, business.timeZone)}`;
  const mentions = parseRequests({ message: reason, now, waitingFor: "nothing", vocabulary });
  const slots = await listSlots(parsed);
  const [slot] = slots;
  const request: ChatRequest = {
    ...parsed.request,
    ...{ act: "book", novelty: "additional", isUrgent: undefined, question: undefined },
    ordinal: undefined,
    calendar: resolveOfferedSlot(parsed.request, slots),
    person:
      parsed.request.person ??
      (mentions.findLast(({ person, isUrgent }) => person && isUrgent) ?? mentions[0]).person,
    serviceIds:
      parsed.request.serviceIds.length === 0 && slot
        ? [slot.service.id]
        : parsed.request.serviceIds,
  };
  return routeMessage({
    ...parsed,
    request,
    analysis: request,
    session: { ...session, pending: null },
  });
}

/** Gives the emergency message and the earliest slots, and previews an urgent request. */
async function previewUrgentRequest(
  parsed: ParsedMessage,
  reason: string,
): Promise<InterpreterResult> {
  const { emergencyMessage, phone, timeZone } = parsed.business;
  const slots = await listSlots(parsed);
  const say = [
    emergencyMessage,
    `You can send our staff an urgent request${phone ? `, or call us on ${phone}` : ""}.`,
    slots[0] && `You can also book one of the earliest times (${slots[0].service.name}).`,
  ];
  return {
    ...proposeInvocation(URGENT_TOOL_ID, { reason }, say.filter(Boolean).join(" ")),
    quickReplies: slots.map((slot) => formatSlotLabel(slot, timeZone)),
  };
}

/**
 * Handles a request with `isUrgent`, and a time that is chosen during or after its preview. If the
 * result is about an appointment, its `memory.urgentReason` is to be previewed afterward.
 */
export async function routeUrgentRequest(
  parsed: ParsedMessage,
  routeMessage: RouteMessage,
): Promise<InterpreterResult | null> {
  const { request, session, masked, business, memory } = parsed;
  const pendingReason = getPendingUrgentReason(session);
  const isBookingIntent = request.act === "book" || request.act === "inform";
  if (!request.isUrgent) {
    const isSlotChoice =
      !memory.question &&
      (request.ordinal !== undefined || (isBookingIntent && request.calendar.length > 0));
    const isBareSlot =
      isBookingIntent && request.serviceIds.length === 0 && request.novelty !== "existing";
    const reason = pendingReason ?? (isBareSlot ? getSentUrgentReason(session) : undefined);
    return reason !== undefined && isSlotChoice
      ? routeUrgentBooking(parsed, reason, routeMessage)
      : null;
  }
  const reason =
    pendingReason === undefined
      ? masked
      : `${pendingReason}\n${masked}`.slice(-MAX_REASON_CHARS).toWellFormed();
  const plainRequest = { ...request, isUrgent: undefined };
  const flowAction = getFlowAction(session.pending?.toolId);
  // A time that amends a pending change or replaces an appointment is not an additional booking.
  const isAmendment =
    isBookingIntent &&
    request.calendar.length > 0 &&
    (flowAction === "cancel" || flowAction === "reschedule" || /\binstead\b/i.test(request.text));
  const isChange =
    isAmendment || request.act === "cancel_appointment" || request.act === "reschedule";
  const hasTime = isBookingIntent && request.calendar.some(({ time }) => time !== undefined);
  const result = isChange
    ? await routeMessage({ ...parsed, request: plainRequest, analysis: plainRequest })
    : hasTime && (await routeUrgentBooking(parsed, reason, routeMessage));
  if (!result) return previewUrgentRequest(parsed, reason);
  return {
    ...result,
    sideAnswers: [{ say: business.emergencyMessage }],
    memory: { ...result.memory, urgentReason: reason },
  };
}

export function resumeUrgentRequest(reason: string): InterpreterResult {
  return proposeInvocation(
    URGENT_TOOL_ID,
    { reason },
    "Your urgent request has not been sent to our staff yet.",
  );
}

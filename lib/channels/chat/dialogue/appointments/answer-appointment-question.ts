import { ANY_PROVIDER } from "@/lib/features/booking";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDuration } from "@/lib/shared/time/format-time";
import type { ChatRequest } from "../../parsing/chat-request";
import { formatAppointment, type UpcomingAppointment } from "./customer-records";
import type { DialogueContext } from "./dialogue-context";
import { describeAppointments, listDraftProviders, MAX_ANSWER_COUNT } from "./draft-questions";
import { hasCriteria, matchAppointments } from "./match-appointments";
import { listCandidates } from "./start-draft";

export interface QuestionAnswer {
  text: string;
  /** Set if the answer is about one appointment, which "it" then refers to. */
  reference?: string;
}

const HIDDEN_PRICE_ANSWER = "Our staff can tell you the price.";

function formatPrice(priceMinor: number | null, currency: string): string {
  return priceMinor === null
    ? HIDDEN_PRICE_ANSWER
    : `The price is ${formatMoney(priceMinor, currency)}.`;
}

function describeAppointment(
  appointment: UpcomingAppointment,
  { question }: ChatRequest,
  currency: string,
): string {
  const summary = `${formatAppointment(appointment)}, is booked with ${appointment.providerName}.`;
  if (question === "price") return `${summary} ${formatPrice(appointment.priceMinor, currency)}`;
  return question === "duration"
    ? `${summary} It takes ${formatDuration(appointment.durationMinutes)}.`
    : summary;
}

/** Answers for the service that is named or, with none, the one being booked. */
function describeService(
  { question, serviceIds }: ChatRequest,
  { records, current }: DialogueContext,
  currency: string,
): string | undefined {
  const draft = current?.draft ?? {};
  const serviceId = serviceIds.length > 1 ? undefined : (serviceIds[0] ?? draft.serviceId);
  const service = records.services.find(({ id }) => id === serviceId);
  if (!service) return undefined;
  if (question === "provider") {
    const isChosen =
      serviceId === draft.serviceId && (draft.providerId ?? ANY_PROVIDER) !== ANY_PROVIDER;
    const names = listDraftProviders({ serviceId }, records)
      .filter(({ id }) => !isChosen || id === draft.providerId)
      .map(({ name }) => name);
    return `${service.name} is with ${new Intl.ListFormat("en-US", { type: "disjunction" }).format(names)}.`;
  }
  const price = formatPrice(service.isPriceHidden ? null : service.priceMinor, currency);
  return `${service.name} takes ${formatDuration(service.durationMinutes)}. ${price}`;
}

/** Answers a question about an appointment, booked or in progress. Returns null for any other request. */
export function answerAppointmentQuestion(
  request: ChatRequest,
  context: DialogueContext,
  currency: string,
): QuestionAnswer | null {
  const { act, question, novelty, serviceIds } = request;
  const { records, current, focus } = context;
  const isAboutTerms = question === "price" || question === "duration" || question === "provider";
  const isAboutSlot = question === "time" || question === "status";
  if (!isAboutTerms && !isAboutSlot && act !== "my_appointments") return null;

  const isBooking = current?.draft.action === "book";
  const isAboutStored =
    act === "my_appointments" ||
    (!isBooking &&
      (novelty === "existing" ||
        (serviceIds.length === 0 && (current?.draft.reference ?? focus) !== undefined)));
  if (
    isAboutTerms &&
    (!isAboutStored || records.appointments.length === 0 || (isBooking && !hasCriteria(request)))
  ) {
    const text = describeService(request, context, currency);
    return text === undefined ? null : { text };
  }
  if (isAboutSlot && !isAboutStored && novelty !== "existing") return null;
  if (question === "status" && isBooking && !hasCriteria(request))
    return { text: "This one isn't booked until you press the button on its preview." };

  const isListRequest = question === undefined;
  const matches = isListRequest
    ? matchAppointments(request, records)
    : listCandidates(request, context);
  if (isListRequest && !hasCriteria(request) && records.appointments.length !== 1) return null;
  if (matches.length === 0) {
    const denial = records.appointments.length > 0 ? "You have no appointment like that. " : "";
    return { text: `${denial}${describeAppointments(records.appointments)}` };
  }
  const lines = matches
    .slice(0, MAX_ANSWER_COUNT)
    .map((each) => describeAppointment(each, request, currency));
  return {
    text: lines.join("\n"),
    reference: matches.length === 1 ? matches[0]?.reference : undefined,
  };
}

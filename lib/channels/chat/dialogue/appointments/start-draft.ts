import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { formatDate, formatMinuteOfDay } from "@/lib/shared/time/format-time";
import type { ChatRequest } from "../../parsing/chat-request";
import type { AppointmentDraft, DraftState } from "./appointment-draft";
import type { UpcomingAppointment } from "./customer-records";
import type { DialogueContext } from "./dialogue-context";
import {
  createActionQuestion,
  createAppointmentQuestion,
  createNoMatchQuestion,
  createProblemQuestion,
  listRelevantQuestions,
  describeAppointments,
} from "./draft-questions";
import {
  getRescheduleCriteria,
  hasCriteria,
  matchAppointments,
  preferExcludedDates,
  preferMatches,
  type AppointmentCriteria,
} from "./match-appointments";
import { hasDetails, mergeRequest } from "./merge-request";
import { resolveAdjacentBooking } from "./resolve-adjacent-booking";
import { toMinuteOfDay } from "./slot-preference";

export const OTHER_PATTERN = /\b(?:other|wrong|different) (?:one|1|appointment)\b/;
const ANAPHOR_PATTERN =
  /\b(?:it|that|this|inste?a?d|actually|wait|oops|meant|just (?:booked|made))\b/;
const ALL_PATTERN = /\bcancel\w* (?:them |it )?(?:all|both|every\w*)\b(?!.*\b(?:but|except)\b)/;
const NEXT_PATTERN = /\b(?:next|upcoming|soonest) (?:one|1|appointment|visit)\b/;
export const CORRECTION_PATTERN = /\b(?:wait|oops|sorry|meant|better|rather|inste?a?d|actually)\b/;
const BOOKING_VERB_PATTERN = /\b(?:book|schedule|set up)\b/;

export function hasTarget({ calendar, providerIds }: ChatRequest): boolean {
  return providerIds.length > 0 || calendar.some(({ role }) => role === "target");
}

/** "It" and "instead" refer to the appointment just booked or shown, but "my appointment" may not. */
function refersToFocus(criteria: AppointmentCriteria, text: string): boolean {
  if (ANAPHOR_PATTERN.test(text)) return true;
  return !hasCriteria(criteria) && !/\b(?:cancel|appointments?|my|our)\b/.test(text);
}

/** Narrows the matches of `criteria` to the one under discussion, if that is among them. */
export function listCandidates(
  criteria: AppointmentCriteria,
  { records, current, focus }: DialogueContext,
): UpcomingAppointment[] {
  const text = toCanonicalText(criteria.text);
  const matches = matchAppointments(criteria, records);
  const discussed = current?.draft.reference ?? focus?.reference;
  if (OTHER_PATTERN.test(text)) return matches.filter(({ reference }) => reference !== discussed);
  const { ordinal } = criteria;
  const listed = ordinal && !current ? matches.at(ordinal > 0 ? ordinal - 1 : ordinal) : undefined;
  if (listed) return [listed];
  if (NEXT_PATTERN.test(text)) return matches.slice(0, 1);
  return current?.draft.reference !== undefined || refersToFocus(criteria, text)
    ? preferMatches(matches, ({ reference }) => reference === discussed)
    : matches;
}

export function startCancellation(request: ChatRequest, context: DialogueContext): DraftState {
  const { records } = context;
  const candidates = listCandidates(request, context);
  const draft: AppointmentDraft = {
    action: "cancel",
    candidateReferences: candidates.map(({ reference }) => reference),
  };
  if (candidates.length === 0)
    return { draft, questions: [createNoMatchQuestion("cancel", records)] };
  if (ALL_PATTERN.test(toCanonicalText(request.text))) {
    const [first, ...others] = matchAppointments(request, records);
    const followUpMessages = others.map(({ reference }) => `cancel appointment ${reference}`);
    return {
      draft: { action: "cancel", reference: first?.reference, followUpMessages },
      questions: [],
    };
  }
  const [problem] = request.problems;
  if (!problem) return { draft, questions: [] };
  const question = createProblemQuestion(problem, draft, records);
  // A date without a single meaning identifies nothing, so even one candidate needs selecting.
  const text = `I'm not sure about “${problem.text}”. Which appointment would you like to cancel?`;
  return {
    draft,
    questions: [
      question.topic === "proceed" ? question : createAppointmentQuestion(text, candidates),
    ],
  };
}

/** "Make it a filling" changes the service or the person, which a reschedule cannot. */
function askToReplace(
  request: ChatRequest,
  { records, focus, current }: DialogueContext,
): DraftState | undefined {
  if (!focus || current || !ANAPHOR_PATTERN.test(toCanonicalText(request.text))) return undefined;
  const { serviceId, personId, reference } = focus;
  const base = { serviceId, personId, when: { dates: [focus.date], time: focus.time } };
  const { draft, questions } = mergeRequest({ draft: base, questions: [] }, request, records);
  const service = records.services.find(({ id }) => id === draft.serviceId);
  const person = records.people.find(({ id }) => id === draft.personId);
  const isChanged = draft.serviceId !== serviceId || draft.personId !== personId;
  if (!service || !person || !isChanged || questions.length > 0) return undefined;
  const { dates: [date] = [], time } = draft.when ?? {};
  const slot = `${date ? ` on ${formatDate(date)}` : ""}${time ? ` at ${formatMinuteOfDay(toMinuteOfDay(time))}` : ""}`;
  const followUpMessages = [`book ${service.name} for ${person.name}${slot}`];
  const question = createActionQuestion(
    `${describeAppointments([focus])} Shall I cancel it, and book ${service.name} for ${person.name} instead?`,
    ["book", "keep"],
  );
  const replace = {
    label: "Cancel it and rebook",
    changes: { action: "cancel", reference, followUpMessages } satisfies AppointmentDraft,
  };
  return { draft, questions: [{ ...question, answers: [replace, ...question.answers] }] };
}

export function startReschedule(
  request: ChatRequest,
  context: DialogueContext,
  base: AppointmentDraft = {},
): DraftState {
  const { records } = context;
  const criteria = getRescheduleCriteria(request);
  const appointments = preferExcludedDates(matchAppointments(criteria, records), request);
  const candidates = listCandidates(criteria, {
    ...context,
    records: { ...records, appointments },
  });
  const { draft, questions } = mergeRequest({ draft: base, questions: [] }, request, records);
  const replacement = candidates.length === 0 && askToReplace(request, context);
  if (replacement) return replacement;
  const candidateReferences = candidates.map(({ reference }) => reference);
  return {
    draft: { ...draft, action: "reschedule", candidateReferences },
    questions:
      candidates.length === 0
        ? [createNoMatchQuestion("reschedule", records), ...questions]
        : listRelevantQuestions(questions, "reschedule"),
  };
}

export function startBooking(
  request: ChatRequest,
  { records, focus }: DialogueContext,
): DraftState {
  // "One for Emma too" repeats the service that was just booked.
  const isRepeat = request.novelty === "additional" || /\b(?:one|same)\b/i.test(request.text);
  const serviceId = isRepeat && request.person ? focus?.serviceId : undefined;
  const when =
    focus && serviceId && /\bsame\b/i.test(request.text) ? { dates: [focus.date] } : undefined;
  return mergeRequest(
    { draft: { action: "book", serviceId, when }, questions: [] },
    request,
    records,
  );
}

/** Keeps what `request` says, and asks which of `actions` applies to `candidates`. */
export function askForAction(
  request: ChatRequest,
  context: DialogueContext,
  candidates: UpcomingAppointment[],
  actions: Parameters<typeof createActionQuestion>[1],
): DraftState {
  const { draft, questions } = startBooking(request, context);
  const prompt = actions.includes("book")
    ? `Would you like to reschedule ${candidates.length === 1 ? "it" : "one"}, or book a new appointment?`
    : "What would you like to do?";
  return {
    draft: {
      ...draft,
      action: undefined,
      candidateReferences: candidates.map(({ reference }) => reference),
    },
    questions: [
      createActionQuestion(`${describeAppointments(candidates)} ${prompt}`, actions),
      ...questions,
    ],
  };
}

/** For a request whose verb, if it has one, does not say what to do. */
function startUndecided(request: ChatRequest, context: DialogueContext): DraftState {
  const { novelty, calendar } = request;
  const adjacentRequest = novelty !== "existing" && resolveAdjacentBooking(request, context);
  if (adjacentRequest) return startBooking(adjacentRequest, context);
  // "An earlier appointment" is relative to one that exists.
  const isRelative = calendar.some(
    ({ bound, time, partOfDay, dateRange }) => bound && !(time ?? partOfDay ?? dateRange),
  );
  if ((novelty === "new" && !isRelative) || novelty === "additional")
    return startBooking(request, context);
  const candidates = listCandidates(getRescheduleCriteria(request), context);
  const isRefusal = calendar.length > 0 && calendar.every(({ role }) => role !== "target");
  const hasBookingVerb = BOOKING_VERB_PATTERN.test(toCanonicalText(request.text));
  if (candidates.length === 0) {
    // "Make it a filling instead" must not add a booking to the one that it means to replace.
    const isReplacement =
      novelty === "existing" && !hasBookingVerb && context.records.appointments.length > 0;
    return isReplacement ? startReschedule(request, context) : startBooking(request, context);
  }
  const isCorrection =
    candidates.length === 1 &&
    candidates[0] === context.focus &&
    CORRECTION_PATTERN.test(toCanonicalText(request.text));
  if (!hasBookingVerb && (isRefusal || isCorrection || novelty === "existing")) {
    return hasTarget(request)
      ? startReschedule(request, context)
      : askForAction(request, context, preferExcludedDates(candidates, request), [
          "reschedule",
          "cancel",
          "keep",
        ]);
  }
  return askForAction(request, context, candidates, ["reschedule", "book", "keep"]);
}

export function startDraft(request: ChatRequest, context: DialogueContext): DraftState | null {
  switch (request.act) {
    case "cancel":
    case "cancel_appointment":
      return startCancellation(request, context);
    case "reschedule":
      return startReschedule(request, context);
    case "book":
      return startUndecided(request, context);
    default:
      return hasDetails(request) ? startUndecided(request, context) : null;
  }
}

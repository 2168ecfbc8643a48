import { hasNonNegatedMatch } from "@/lib/shared/text/message/patterns";
import * as grammar from "./appointment-grammar";
import * as patterns from "./intent-patterns";
import { isEmergency } from "../is-emergency";
import type { ChatIntent, DialogueState, MessageEntities } from "../message-analysis";

export interface IntentInput {
  /** Canonical text. */
  unmaskedText: string;
  /** Canonical text with its names masked. */
  text: string;
  /** `text` without the parsed entities. */
  rest: string;
  waitingFor: DialogueState;
  entities: MessageEntities;
  /** Whether the text mentions a date, even a negated one. */
  mentionsDate: boolean;
  /** Whether it requests a date or time, including a relative one such as "a week later". */
  hasTargetTime: boolean;
  /** Whether it requests one outside a clause that gives up an appointment. */
  hasReplacementTime: boolean;
  /** Whether it names a service, a provider or a person. */
  hasName: boolean;
  hasService: boolean;
  isAboutPlan: boolean;
}

const hasDateOrTime = ({ date, time, partOfDay }: MessageEntities): boolean =>
  Boolean(date ?? time ?? partOfDay);
const hasPaymentTerms = ({ amount, payments, frequency }: MessageEntities): boolean =>
  (amount ?? payments ?? frequency) !== undefined;
const hasEntity = (entities: MessageEntities): boolean =>
  hasDateOrTime(entities) ||
  hasPaymentTerms(entities) ||
  (entities.ordinal ?? entities.number) !== undefined;

export const isBookingRequest = (text: string): boolean =>
  patterns.BOOK.test(text) ||
  (patterns.SERVICE_NOUN.test(text) && patterns.REQUEST_VERB.test(text));

/** Intents that take precedence in every dialogue state. */
function classifyPriorityIntent({
  unmaskedText,
  text,
  waitingFor,
  entities,
}: IntentInput): ChatIntent | undefined {
  if (isEmergency(unmaskedText)) return "emergency";
  if (patterns.STOP_CONTACT.test(text)) return "stop_contact";
  const matchesUnnegated = (phrase: RegExp): boolean =>
    hasNonNegatedMatch(text, phrase, patterns.NEGATION_PREFIX);
  const isProposal = patterns.PROPOSAL.test(text);
  const hasAmountError = entities.amount !== undefined && matchesUnnegated(patterns.AMOUNT_ERROR);
  // On a preview, "that's wrong, make it $450" corrects it.
  const isCorrection =
    waitingFor !== "nothing" && (isProposal || /\bi (?:said|meant)\b/.test(text));
  if (matchesUnnegated(patterns.DISPUTE) || (hasAmountError && !isCorrection)) return "dispute";
  // "I can't afford that, make it $50" is a counter-offer.
  const isOffer = (waitingFor !== "nothing" || isProposal) && hasPaymentTerms(entities);
  const isCancellationReason = grammar.CANCEL.test(text) && grammar.APPOINTMENT.test(text);
  if (matchesUnnegated(patterns.HARDSHIP) && !isOffer && !isCancellationReason) return "hardship";
  return matchesUnnegated(patterns.HUMAN_HANDOFF) ? "person" : undefined;
}

/** Whether `text` declines a cancellation in favor of another slot. */
function isSlotChangeRequest(text: string): boolean {
  const negatedChange = grammar.NEGATED_CHANGE.exec(text)?.[0] ?? "";
  return (
    negatedChange.includes("cancel") &&
    grammar.OTHER_SLOT_REQUEST.test(text) &&
    !grammar.KEEP.test(text) &&
    !grammar.CANCEL.test(text.replace(negatedChange, ""))
  );
}

/** Whether the request declines a change, and asks for no other one. */
export function isKeepRequest({ text, entities }: IntentInput): boolean {
  if (!grammar.KEEP.test(text) && !grammar.NEGATED_CHANGE.test(text)) return false;
  const rest = text.replace(new RegExp(grammar.NEGATED_CHANGE, "g"), "");
  const hasOtherChange =
    grammar.RESCHEDULE.test(rest) ||
    /\bcancel\b/.test(rest) ||
    (/\b(?:but|instead|change|make it|can|could|(?:how|what) about)\b/.test(rest) &&
      hasEntity(entities));
  return !hasOtherChange && !/\bno need to change\b/.test(text);
}

function classifyCancellation(input: IntentInput): ChatIntent | undefined {
  const { rest, waitingFor, entities, mentionsDate, hasName } = input;
  if (isSlotChangeRequest(input.text)) return "reschedule";
  if (isKeepRequest(input)) return "deny";
  const text = input.text.replace(grammar.NEGATED_CHANGE, "");
  const isPending = waitingFor !== "nothing";
  if (grammar.CANCEL.test(text)) {
    if (/\bcancel+ation (?:policy|fee)/.test(text)) return "business_info";
    if (patterns.CANCEL_PLAN.test(text)) return "cancel_plan";
    // "Any cancellations tomorrow?" asks for a free slot.
    if (/\b(?:any|theres an?|have an?) cancel+ations?\b/.test(text))
      return isPending ? "inform" : "book";
    if (/\bcancel\w* or (?:reschedule|move)|(?:reschedule|move)(?: \w+){0,2} or cancel/.test(text))
      return "unknown";
    const hasReplacement = /\b(?:instead|make it|book)\b/.test(text);
    if (isPending && (hasEntity(entities) || hasName) && hasReplacement) return "inform";
    const hasObject =
      grammar.APPOINTMENT.test(text) ||
      hasName ||
      mentionsDate ||
      hasEntity(entities) ||
      text.includes("_");
    return hasObject || grammar.CANNOT_ATTEND.test(text) ? "cancel_appointment" : "cancel";
  }
  const isWithdrawal = grammar.WITHDRAWAL.test(text);
  const isAbsence = grammar.CANNOT_ATTEND.test(text) || grammar.CANNOT_ATTEND.test(rest);
  if (!(isWithdrawal || isAbsence) || grammar.RESCHEDULE.test(text)) return undefined;
  // In "a cleaning, but I can't come on Friday", the absence only excludes a day.
  if (grammar.INDEFINITE_APPOINTMENT.test(text) && !grammar.OWN_APPOINTMENT.test(text))
    return undefined;
  const hasAlternative =
    input.hasReplacementTime || /\b(?:another|different) (?:day|time)/.test(text);
  if (!isPending) return hasAlternative ? "reschedule" : "cancel_appointment";
  if (grammar.OWN_APPOINTMENT.test(text))
    return hasAlternative ? "reschedule" : "cancel_appointment";
  if (isWithdrawal) return hasAlternative ? "inform" : "cancel";
  // While a slot is previewed, "I can't make it then" refers to that slot.
  const isAboutOffer = hasEntity(entities) || mentionsDate || /\b(?:no|then|that)\b/.test(text);
  return isAboutOffer ? undefined : "cancel_appointment";
}

function classifyAppointmentQuestion({ text, waitingFor }: IntentInput): ChatIntent | undefined {
  if (/\b(?:cancel|move|reschedule|change)\b/.test(text.replace(/\bdid you \w+/, "")))
    return undefined;
  if (/\b(?:availab\w+|slots?|options|openings?|(?:can|could) be)\b/.test(text)) return undefined;
  const isQuestion =
    grammar.APPOINTMENT_LIST_REQUEST.test(text) ||
    grammar.TIME_QUESTION.test(text) ||
    grammar.STATUS_QUESTION.test(text) ||
    (waitingFor === "nothing" && grammar.CONFIRM_REQUEST.test(text)) ||
    (grammar.PROVIDER_QUESTION.test(text) && !/\b(?:can|could|should)\b/.test(text));
  return isQuestion && !patterns.BILLING.test(text) ? "my_appointments" : undefined;
}

function classifyQuestion(input: IntentInput): ChatIntent | undefined {
  const { text, entities, mentionsDate, isAboutPlan } = input;
  const isDebt = patterns.DEBT.test(text) || hasPaymentTerms(entities);
  if (grammar.PRICE_QUESTION.test(text) && !isDebt) {
    // "How much will I pay?" is about the pending flow, and "how much can I pay?" about a bill.
    const isAboutAppointment =
      grammar.APPOINTMENT.test(text) || (!isAboutPlan && /\b(?:will|would|ill)\b/.test(text));
    const isPending = input.waitingFor !== "nothing" && !isAboutPlan;
    if (!patterns.BILLING.test(text) || isAboutAppointment || isPending) return "services";
  }
  if (grammar.DURATION_QUESTION.test(text) && !patterns.BILLING.test(text)) return "services";
  if (entities.time) return undefined;
  if (patterns.BUSINESS_INFO.test(text) || patterns.OPEN_HOURS_QUESTION.test(text))
    return "business_info";
  if (patterns.BILLING.test(text)) return undefined;
  if (patterns.SERVICES.test(text)) return "services";
  const isAboutBooking =
    mentionsDate ||
    grammar.AVAILABILITY_QUESTION.test(text) ||
    grammar.BOOKING_VERB.test(text) ||
    grammar.RESCHEDULE.test(text) ||
    (patterns.SERVICE_NOUN.test(text) &&
      /\b(?:there|know(?: of)?) (?:an?|any)\b|\bsee me\b/.test(text)) ||
    /\b(?:have|there|got) (?:an?|any) (?:\w+ )?(?:appointment|time|spot|room)|\b(?:find|help|else)\b/.test(
      text,
    );
  return grammar.GENERAL_QUESTION.test(text) && !isAboutBooking && !hasEntity(entities)
    ? "unknown"
    : undefined;
}

function classifyDenial({ rest, hasName }: IntentInput): ChatIntent {
  if (hasName) return "inform";
  return /[a-z]/.test(rest.replace(patterns.DENIAL_STOP_WORDS, "")) ? "inform" : "deny";
}

const isSmallTalk = (text: string): boolean =>
  patterns.THANKS.test(text) || patterns.BYE.test(text) || patterns.HELLO.test(text);

function classifyReply(input: IntentInput): ChatIntent {
  const { waitingFor, entities } = input;
  const text = input.text.replace(patterns.AFFIRMATIVE_IDIOM, "fine");
  // "Yes, see you on Friday" repeats the day and does not change it.
  if (/^yes\b.*\bsee you\b/.test(text) && !patterns.CHANGE.test(text)) return "affirm";
  // "Move my cleaning to Monday" names a booked appointment, and "move it to Monday" may not.
  const namesAppointment = input.hasService && grammar.OWN_APPOINTMENT.test(text);
  if (namesAppointment && grammar.RESCHEDULE.test(text)) return "reschedule";
  if (hasEntity(entities) || input.hasTargetTime) return "inform";
  if (patterns.START_OVER.test(text) && !input.hasName && !patterns.CHANGE.test(text))
    return "start_over";
  if (grammar.RESCHEDULE.test(text)) return "reschedule";
  if (/\b(?:not sure|dont (?:know|understand))\b/.test(text)) return "unknown";
  const isAffirmative =
    patterns.YES.test(text) ||
    patterns.APPROVAL.test(text.replace(/\bgood (?:morn|after|even)\w+/, ""));
  const isNegative = patterns.NO.test(text);
  // "Yes, I'll pay that" is an answer, and "ok, what do I owe" is a question.
  const isAnswer = (isAffirmative || isNegative) && !/\b(?:whats?|how|can i)\b/.test(text);
  if (patterns.BILLING.test(text) && !isAnswer) return "billing";
  if (isNegative) return classifyDenial(input);
  if (patterns.CHANGE.test(text) || entities.bound) return "inform";
  if (input.hasName)
    return input.hasService && grammar.NEW_APPOINTMENT.test(text) ? "book" : "inform";
  if (waitingFor === "confirmation" && /\b(?:book|schedule|reserve) (?:it|that)\b/.test(text)) {
    return "affirm";
  }
  // "Is that right?" is a question, not an affirmation.
  const isQuestion = /^(?:is|are|does|will|what|whats|how|which|who|when)\b/.test(text);
  if (waitingFor === "confirmation" && isAffirmative && !isQuestion) return "affirm";
  if (isBookingRequest(text) && patterns.BOOK.test(text)) return "book";
  if (patterns.YES.test(text) && !isQuestion) return "affirm";
  if (isSmallTalk(text)) return "smalltalk";
  return isAffirmative && !isQuestion ? "affirm" : "unknown";
}

/**
 * Whether a change may apply to a failed booking attempt as well as to a booked appointment. It is
 * parsed as `book` with `novelty: "existing"`, which the policy resolves against the appointments.
 */
function isAmbiguousChange({ text, hasName, mentionsDate }: IntentInput): boolean {
  const isRetry = /\b(?:try|instead)\b/.test(text) && /\bchang(?:e|ing)\b/.test(text);
  return isRetry && mentionsDate && !hasName && !/\b(?:my|our|his|her|reschedul\w+)\b/.test(text);
}

function classifyNewRequest(input: IntentInput): ChatIntent {
  const { text, entities } = input;
  if (isAmbiguousChange(input)) return "book";
  if (grammar.RESCHEDULE.test(text)) return "reschedule";
  if (grammar.IMPLICIT_RESCHEDULE.test(input.rest) && !patterns.BILLING.test(text))
    return "reschedule";
  // Removes clauses of thanks or "I don't need", which are not requests.
  const request = text.replace(
    /\b(?:thanks?|appreciate|dont (?:need|want))\b[^.,!?;]{0,80}/g,
    (clause) => (/\b(?:can|could|now|i (?:need|want)|like to)\b/.test(clause) ? clause : ""),
  );
  if (patterns.BILLING.test(request) || hasPaymentTerms(entities)) return "billing";
  const isFarewell = patterns.BYE.test(text) || patterns.THANKS.test(text);
  if (isBookingRequest(request) && (hasDateOrTime(entities) || !patterns.BYE.test(text)))
    return "book";
  // "What were the top stories this week?" has a date, but asks about the past.
  if (/^(?:what|who|when|where|how|why) (?:was|were|did)\b/.test(text)) return "unknown";
  if (input.hasTargetTime && !(patterns.BYE.test(text) || (isFarewell && /\btoday\b/.test(text)))) {
    return "book";
  }
  if (patterns.START_OVER.test(text) && !isFarewell) return "start_over";
  if (isFarewell) return "smalltalk";
  if (patterns.SERVICE_NOUN.test(request) || patterns.TRY_AGAIN.test(text)) return "book";
  if (input.hasName) return "inform";
  if (patterns.HELLO.test(text)) return isShortMessage(text) ? "smalltalk" : "unknown";
  if (entities.ordinal !== undefined) return "inform";
  if (patterns.NO.test(text)) return classifyDenial(input) === "deny" ? "deny" : "unknown";
  if (!isShortMessage(text)) return "unknown";
  if (patterns.YES.test(text)) return "affirm";
  return patterns.APPROVAL.test(text) ? "smalltalk" : "unknown";
}

/** A longer message that starts with "hi" or "ok" usually contains a request. */
function isShortMessage(text: string): boolean {
  return text.split(" ").length <= 5;
}

export function classifyIntent(input: IntentInput): ChatIntent {
  return (
    classifyPriorityIntent(input) ??
    (patterns.POLICY.test(input.text) && !hasPaymentTerms(input.entities) ? "policy" : undefined) ??
    classifyAppointmentQuestion(input) ??
    classifyCancellation(input) ??
    classifyQuestion(input) ??
    (input.waitingFor === "nothing" ? classifyNewRequest(input) : classifyReply(input))
  );
}

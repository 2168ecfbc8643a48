import type { ChatRequest, RequestsInput } from "./chat-request";
import { getMaskedText, isStatement, splitClauses, type AnnotatedMessage } from "./clauses";
import * as grammar from "./intents/appointment-grammar";
import type { ChatIntent } from "./message-analysis";
import { parseRequest, type RequestSpan } from "./parse-request";

type Topic = "book" | "cancel" | "reschedule" | "keep" | "question" | "billing" | "person";

/** One or more clauses, parsed as if no flow were pending. */
interface Segment extends ChatRequest {
  maskedText: string;
  /** Absent for a greeting, a reason or a yes or no, which is never a request of its own. */
  topic?: Topic;
}

const TOPIC_BY_ACT: Partial<Record<ChatIntent, Topic>> = {
  cancel_appointment: "cancel",
  cancel: "cancel",
  reschedule: "reschedule",
  my_appointments: "question",
  business_info: "question",
  policy: "question",
  services: "question",
  billing: "billing",
  cancel_plan: "billing",
  dispute: "billing",
  hardship: "billing",
  stop_contact: "billing",
  person: "person",
};

const hasService = ({ serviceIds, problems }: Segment): boolean =>
  serviceIds.length > 0 || problems.some(({ kind }) => kind === "unknown_service");
const hasPerson = ({ person, problems }: Segment): boolean =>
  person !== undefined || problems.some(({ kind }) => kind === "unknown_person");
const hasCalendar = ({ calendar }: Segment): boolean => calendar.length > 0;
const isNewBooking = ({ maskedText }: Segment): boolean => grammar.NEW_APPOINTMENT.test(maskedText);

function classifyTopic(segment: Segment): Topic | undefined {
  const { act, maskedText, question, isKeep, providerIds, ordinal } = segment;
  if (isKeep) return "keep";
  if (act === "unknown" && question && grammar.GENERAL_QUESTION.test(maskedText)) return "question";
  const hasValue =
    [hasService, hasPerson, hasCalendar, isNewBooking].some((test) => test(segment)) ||
    providerIds.length > 0 ||
    ordinal !== undefined;
  return TOPIC_BY_ACT[act] ?? (hasValue && !isStatement(maskedText) ? "book" : undefined);
}

const isConjoined = ({ maskedText }: Segment): boolean =>
  /^(?:and|also|plus)\b|\b(?:also|as well|too\W*$)/.test(maskedText);

function hasOtherService(first: Segment, second: Segment): boolean {
  return (
    hasService(first) && hasService(second) && first.serviceIds.join() !== second.serviceIds.join()
  );
}

function hasOtherPerson(first: Segment, second: Segment): boolean {
  // "My son" and "his name is Leo" are one person.
  if (
    first.person?.kind === "relative" &&
    second.person?.kind !== "relative" &&
    !isConjoined(second)
  )
    return false;
  return hasPerson(second) && JSON.stringify(first.person) !== JSON.stringify(second.person);
}

function hasOtherSubject(first: Segment, second: Segment): boolean {
  const hasSubject =
    hasService(first) || hasPerson(first) || grammar.OWN_APPOINTMENT.test(first.maskedText);
  return hasOtherService(first, second) || (hasSubject && hasOtherPerson(first, second));
}

function isSecondBooking(first: Segment, second: Segment): boolean {
  if (/\b(?:or|no|not|actually|sorry|meant?|instead|wait|name|its)\b/.test(second.maskedText))
    return false;
  const areBothDated = hasCalendar(first) && hasCalendar(second);
  const areBothServices = hasService(first) && hasService(second);
  if (!isConjoined(second))
    return (
      (areBothDated || (hasPerson(first) && hasPerson(second))) &&
      hasOtherSubject(first, second) &&
      (areBothServices || areBothDated)
    );
  if (hasOtherService(first, second) || (areBothServices && areBothDated)) return true;
  if (hasService(first) && /\b(?:another|and (?:1|one)) (?:one |on |for )/.test(second.maskedText))
    return true;
  return (
    hasOtherPerson(first, second) &&
    (hasPerson(first) || areBothServices || areBothDated || second.novelty === "additional")
  );
}

/** "Cancel my cleaning and Emma's" repeats the verb. */
function isElliptical(first: Segment, second: Segment): boolean {
  if (second.topic !== "book" || !isConjoined(second) || isNewBooking(second)) return false;
  if (grammar.REBOOK.test(second.maskedText) || /\b(?:can|could)\b/.test(second.maskedText))
    return false;
  const isOtherDate = first.topic === "cancel" && hasCalendar(first) && hasCalendar(second);
  return hasOtherSubject(first, second) || isOtherDate;
}

/** `first` or `second` is a cancellation or a reschedule, and the other is about an appointment too. */
function isOtherAppointment(first: Segment, second: Segment): boolean {
  const booking = [first, second].find(({ topic }) => topic === "book");
  const change = booking === first ? second : first;
  if (!booking) {
    const areBothDated = hasCalendar(first) && hasCalendar(second);
    const hasOwnVerb = /\b(?:cancel|move|reschedule)\b(?! (?:it|that))/.test(second.maskedText);
    return (
      hasOtherSubject(first, second) ||
      (isConjoined(second) && areBothDated && hasOwnVerb && first.topic === second.topic)
    );
  }
  if (
    !isNewBooking(booking) &&
    !(hasService(booking) && hasCalendar(booking) && isConjoined(second))
  )
    return false;
  // "Cancel that" has no subject of its own, so it refers to a booking beside it or to the flow.
  if (change.act === "cancel") return false;
  // Beside a booking, "I can't come on Friday" only excludes a day.
  const changeVerbs = [grammar.CANCEL, grammar.RESCHEDULE, grammar.OWN_APPOINTMENT];
  if (!changeVerbs.some((pattern) => pattern.test(change.maskedText))) return false;
  return hasOtherSubject(change, booking) || (hasService(booking) && !hasService(change));
}

function isSeparateRequest(first: Segment, second: Segment): boolean {
  if (!first.topic || !second.topic) return false;
  const topics = [first.topic, second.topic];
  if (second.topic === "question") {
    if (first.topic === "billing") return second.act !== "services";
    return (
      first.topic !== "question" ||
      first.act !== second.act ||
      grammar.INTERROGATIVE.test(second.maskedText)
    );
  }
  if (first.topic === "question") {
    if (second.topic === "billing") return first.act !== "services";
    if (second.topic !== "book" || isNewBooking(second)) return true;
    return hasCalendar(second) && !hasCalendar(first) && first.act !== "my_appointments";
  }
  if (topics.includes("keep"))
    return (
      hasOtherSubject(first, second) ||
      (first.topic === "keep" &&
        (isNewBooking(second) || (isConjoined(second) && hasService(second))))
    );
  const isAccountTopic = (topic?: Topic): boolean => topic === "billing" || topic === "person";
  if (topics.some(isAccountTopic)) {
    const [account, other] = isAccountTopic(first.topic) ? [first, second] : [second, first];
    if (isAccountTopic(other.topic) || account.act === "hardship" || other.act === "cancel")
      return false;
    // A date beside a payment or a callback belongs to it.
    return (
      other.topic !== "book" ||
      isNewBooking(other) ||
      (other === first && grammar.INTERROGATIVE.test(second.maskedText))
    );
  }
  return topics.every((topic) => topic === "book")
    ? isSecondBooking(first, second)
    : isOtherAppointment(first, second);
}

/** Groups the message's clauses into requests. A clause joins the previous request by default. */
export function splitRequests(
  message: AnnotatedMessage,
  input: RequestsInput,
): [RequestSpan, ...RequestSpan[]] {
  const [firstClause = { start: 0, end: 0 }, ...clauses] = splitClauses(message);
  let span: RequestSpan = { clauses: [firstClause] };
  const spans: [RequestSpan, ...RequestSpan[]] = [span];
  if (clauses.length === 0) return spans;

  function parseSegment(each: RequestSpan): Segment {
    const request = parseRequest(message, each, { ...input, waitingFor: "nothing" });
    const texts = each.clauses.map((range) => getMaskedText(message, range));
    const requestTexts = texts.filter((text) => !isStatement(text));
    const segment = {
      ...request,
      maskedText: (requestTexts.length > 0 ? requestTexts : texts).join(" "),
    };
    return { ...segment, topic: classifyTopic(segment) };
  }

  for (const clause of clauses) {
    const second = parseSegment({ clauses: [clause] });
    const first = second.topic && parseSegment(span);
    const isChange = first?.topic === "cancel" || first?.topic === "reschedule";
    const elidedVerb = isChange && isElliptical(first, second) ? first.topic : undefined;
    if (first && (elidedVerb !== undefined || isSeparateRequest(first, second))) {
      span = { clauses: [clause], elidedVerb };
      spans.push(span);
    } else {
      span.clauses.push(clause);
    }
  }
  return spans;
}

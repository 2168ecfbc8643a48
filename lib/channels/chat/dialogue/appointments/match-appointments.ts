import { normalizeCode } from "@/lib/shared/text/reference";
import { getWeekday } from "@/lib/shared/time/calendar-date";
import type { CalendarExpression } from "../../parsing/calendar-expression";
import type { ChatRequest } from "../../parsing/chat-request";
import { APPOINTMENT_REFERENCE_PATTERN } from "../extract-arguments";
import type { CustomerRecords, UpcomingAppointment } from "./customer-records";
import { getTimeWindow, isWithinWindow } from "./slot-preference";

/** The words of a request that identify an existing appointment. */
export type AppointmentCriteria = Pick<
  ChatRequest,
  | "text"
  | "person"
  | "serviceIds"
  | "providerIds"
  | "excludedIds"
  | "calendar"
  | "problems"
  | "ordinal"
>;

const EVERY_PERSON_PATTERN = /\b(?:both|our|famil)/i;
const OWN_APPOINTMENT_PATTERN = /\b(?:my|mine)\b/i;
/** A third-person pronoun as the attendee. In "with her" and "see her" it is a provider. */
export const THIRD_PERSON_PATTERN =
  /\b(?:for|book|schedule|cancel|move|reschedule) (?:him|his|hers?)\b|\bs?he (?:needs|wants|has an?)\b/i;

/** In a reschedule, the target date and the provider describe the new slot. */
export function getRescheduleCriteria(request: ChatRequest): AppointmentCriteria {
  const calendar = request.calendar.filter(({ role }) => role === "source");
  const problems = request.problems.filter(({ kind }) => kind !== "unknown_provider");
  return { ...request, calendar, problems, providerIds: [] };
}

export function matchesExpression(
  { date, time }: UpcomingAppointment,
  expression: CalendarExpression,
): boolean {
  const { dateRange, weekday } = expression;
  const window = getTimeWindow(expression);
  const isDateMatch =
    weekday === undefined ? date === (expression.date ?? date) : getWeekday(date) === weekday;
  const isInRange = !dateRange || (date >= dateRange.from && date <= (dateRange.to ?? date));
  const isTimeMatch = window ? isWithinWindow(time, window) : time === (expression.time ?? time);
  return isDateMatch && isInRange && isTimeMatch;
}

function hasUnknownSubject({ problems }: AppointmentCriteria): boolean {
  return problems.some(({ kind }) =>
    ["unknown_service", "unknown_person", "unknown_provider"].includes(kind),
  );
}

export function hasCriteria(criteria: AppointmentCriteria): boolean {
  const { text, person, serviceIds, providerIds, excludedIds, calendar } = criteria;
  return (
    person !== undefined ||
    [serviceIds, providerIds, excludedIds, calendar].some(({ length }) => length > 0) ||
    hasUnknownSubject(criteria) ||
    APPOINTMENT_REFERENCE_PATTERN.test(text)
  );
}

/** Returns the items that satisfy `predicate` or, if none does, all of them. */
export function preferMatches<Item>(items: Item[], predicate: (item: Item) => boolean): Item[] {
  const matches = items.filter(predicate);
  return matches.length > 0 ? matches : items;
}

/** Returns the upcoming appointments that nothing in `criteria` contradicts. */
export function matchAppointments(
  criteria: AppointmentCriteria,
  { appointments, people }: CustomerRecords,
): UpcomingAppointment[] {
  const { text, person, serviceIds, providerIds, excludedIds, calendar } = criteria;
  const reference = APPOINTMENT_REFERENCE_PATTERN.exec(text)?.[0];
  if (reference !== undefined)
    return appointments.filter(
      (each) => normalizeCode(each.reference) === normalizeCode(reference),
    );
  if (hasUnknownSubject(criteria) || person?.kind === "new") return [];

  const selfId = people.find(({ isSelf }) => isSelf)?.id;
  const isOtherPerson = person
    ? person.kind === "relative"
    : THIRD_PERSON_PATTERN.test(text) && !OWN_APPOINTMENT_PATTERN.test(text);
  const isAllowed = (ids: string[], id: string): boolean => ids.length === 0 || ids.includes(id);
  const matches = appointments.filter(
    (appointment) =>
      // "Not with Dr. Chen" describes the new slot, so only these two ids exclude an appointment.
      !excludedIds.includes(appointment.serviceId) &&
      !excludedIds.includes(appointment.personId) &&
      isAllowed(serviceIds, appointment.serviceId) &&
      isAllowed(providerIds, appointment.providerId) &&
      isAllowed(person?.kind === "known" ? person.ids : [], appointment.personId) &&
      (!isOtherPerson || appointment.personId !== selfId) &&
      (calendar.length === 0 || calendar.some((each) => matchesExpression(appointment, each))),
  );
  return !person && OWN_APPOINTMENT_PATTERN.test(text) && !EVERY_PERSON_PATTERN.test(text)
    ? preferMatches(matches, ({ personId }) => personId === selfId)
    : matches;
}

/** "I can't make Friday, move it" identifies Friday's appointment, if there is one. */
export function preferExcludedDates(
  appointments: UpcomingAppointment[],
  { calendar }: ChatRequest,
): UpcomingAppointment[] {
  return preferMatches(appointments, (appointment) =>
    calendar.some((each) => each.role === "excluded" && matchesExpression(appointment, each)),
  );
}

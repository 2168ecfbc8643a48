import { tokenizeName } from "@/lib/shared/text/match-name";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { CalendarExpression } from "../../parsing/calendar-expression";
import type { ChatRequest } from "../../parsing/chat-request";
import type { UpcomingAppointment } from "./customer-records";
import type { DialogueContext } from "./dialogue-context";
import { preferMatches } from "./match-appointments";
import { addMinutes } from "./slot-preference";

const ADJACENCY_PATTERN =
  /\b(?<adverb>(?:right|just|straight|directly|immediately) )?(?<side>after|before|same time as)\b(?: (?<object>\p{L}+))?/u;

/** The appointments that the object of "after" can denote. Undefined if it denotes none. */
function listAnchors(
  { adverb, object = "" }: NodeJS.Dict<string>,
  { records: { appointments, people }, focus }: DialogueContext,
): UpcomingAppointment[] | undefined {
  const owners = people.filter(({ name, isSelf }) => {
    const [firstName = ""] = tokenizeName(name);
    const pronounPattern = isSelf ? /^(?:me|mine)$/ : /^(?:him|his|hers?)$/;
    return pronounPattern.test(object) || [firstName, `${firstName}s`].includes(object);
  });
  if (owners.length > 0) {
    const owned = appointments.filter(({ personId }) => owners.some(({ id }) => id === personId));
    return focus && owned.includes(focus) ? [focus] : owned;
  }
  if (adverb === undefined || !/^(?:that|it|please|too|for|)$/.test(object)) return undefined;
  return focus ? [focus] : appointments;
}

/**
 * Rewrites "a checkup right after Noah's" or "at the same time as his" as a request for that slot.
 * The owner of the other appointment is not the attendee. Returns undefined if
 * `request` has no such phrase.
 */
export function resolveAdjacentBooking(
  request: ChatRequest,
  context: DialogueContext,
): ChatRequest | undefined {
  const { person, calendar, text } = request;
  const groups = ADJACENCY_PATTERN.exec(toCanonicalText(text))?.groups;
  if (!groups || calendar.some(({ time, dateRange }) => time ?? dateRange)) return undefined;
  if (calendar.some(({ offsetDays, offsetMonths }) => offsetDays ?? offsetMonths)) return undefined;
  const anchors = listAnchors(groups, context);
  if (!anchors?.[0]) return undefined;
  const [anchor, ...others] = anchors;
  const allIds = context.records.people.map(({ id }) => id);
  const ids = person?.kind === "known" ? person.ids.filter((id) => id !== anchor.personId) : [];
  // With only the owner named, every person is a candidate, and the policy asks.
  const attendee: ChatRequest["person"] =
    person?.kind === "known" ? { kind: "known", ids: ids.length > 0 ? ids : allIds } : person;
  const slot: CalendarExpression =
    groups.side === "after"
      ? { role: "target", date: anchor.date, time: addMinutes(anchor.time, anchor.durationMinutes) }
      : {
          role: "target",
          date: anchor.date,
          time: anchor.time,
          ...(groups.side === "before" && { bound: "before" }),
        };
  const isAnchorKnown =
    others.length === 0 && calendar.every(({ date = anchor.date }) => date === anchor.date);
  return {
    ...request,
    novelty: "additional",
    person: attendee,
    // In "a cleaning after his checkup", the second service identifies the anchor.
    serviceIds: isAnchorKnown
      ? preferMatches(request.serviceIds, (id) => id !== anchor.serviceId)
      : request.serviceIds,
    calendar: isAnchorKnown ? [slot] : calendar,
  };
}

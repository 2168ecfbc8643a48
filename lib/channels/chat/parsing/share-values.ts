import { compilePattern } from "@/lib/shared/text/message/patterns";
import { MONTH, summarizeCalendar, WEEKDAY } from "./calendar";
import type { CalendarExpression } from "./calendar-expression";
import type { ChatRequest } from "./chat-request";

const FINITE_VERB = /\b(?:needs?|wants?|like|book|schedule|get|cancel|move|reschedule)\b/i;

const getActClass = ({ act }: ChatRequest): string => (act === "inform" ? "book" : act);
const isCoordinated = (first: ChatRequest, second: ChatRequest): boolean =>
  getActClass(first) === getActClass(second) &&
  ["book", "cancel_appointment", "reschedule"].includes(getActClass(first));
const hasProblem = ({ problems }: ChatRequest, kind: string): boolean =>
  problems.some((problem) => problem.kind === kind);

/** Copies the service, or else the person: two requests that shared both would be one. */
function copySubject(from: ChatRequest, to: ChatRequest): ChatRequest {
  if (to.serviceIds.length === 0 && !hasProblem(to, "unknown_service"))
    return { ...to, serviceIds: from.serviceIds };
  const hasOwnPerson =
    to.person !== undefined ||
    hasProblem(to, "unknown_person") ||
    /\b(?:my|I)\b/.test(to.text.replace(FINITE_VERB_PHRASE, ""));
  const isSameService = from.serviceIds.join() === to.serviceIds.join();
  return hasOwnPerson || (isSameService && !to.date) ? to : { ...to, person: from.person };
}
const FINITE_VERB_PHRASE = /^.*\b(?:needs?|wants?|like|book|get)\b/i;

const SHARED_MODIFIER = /(?:,|\band|\d|\d ?[ap]m) both (?!of\b)(?<modifier>[^,.;]+)/i;
const DAY_WORD = compilePattern`\b(?:on|today|tomorrow|week|${WEEKDAY}|${MONTH})\b`;

/** "A checkup at 9 and a cleaning at 10, both on Friday": the modifier completes `first` too. */
function shareModifier(first: ChatRequest, second: ChatRequest): [ChatRequest, ChatRequest] {
  const modifier = SHARED_MODIFIER.exec(second.text)?.groups?.modifier;
  if (modifier === undefined || getActClass(first) !== "book") return [first, second];
  const hasDay = ({ date, dateRange, weekday }: CalendarExpression): boolean =>
    (date ?? dateRange ?? weekday) !== undefined;
  const [day, ...otherDays] = second.calendar.filter(hasDay);
  const isDayShared =
    modifier.toLowerCase().search(DAY_WORD) >= 0 &&
    day?.role === "target" &&
    otherDays.length === 0 &&
    !first.calendar.some(hasDay);
  const isProviderShared =
    /\bwith\b/i.test(modifier) && second.providerIds.length > 0 && first.providerIds.length === 0;
  const isPersonShared =
    /\bfor\b/i.test(modifier) && second.person !== undefined && first.person === undefined;
  // With nothing to share, "both" remains a problem, and the policy asks about it.
  if (!isDayShared && !isProviderShared && !isPersonShared) return [first, second];
  const { date, dateRange, weekday } = day ?? {};
  const calendar: CalendarExpression[] = [
    ...first.calendar,
    { role: "target", date, dateRange, weekday },
  ];
  return [
    {
      ...first,
      ...(isDayShared && first.calendar.length > 0 && { date, calendar }),
      ...(isProviderShared && { providerIds: second.providerIds }),
      ...(isPersonShared && { person: second.person }),
    },
    { ...second, problems: second.problems.filter(({ text }) => text.toLowerCase() !== "both") },
  ];
}

/** "A checkup and a cleaning for Emma on Friday": the last conjunct's modifiers apply to both. */
function shareBackward(first: ChatRequest, second: ChatRequest): ChatRequest {
  const isBare = first.calendar.length === 0;
  const isSubjectPhrase = first.serviceIds.length === 0 && !FINITE_VERB.test(first.text);
  if (!isBare || (FINITE_VERB.test(second.text) && !isSubjectPhrase)) return first;
  const { date, time, bound, partOfDay } = summarizeCalendar({
    expressions: second.calendar,
    problems: [],
  });
  const shared = { ...copySubject(second, first), novelty: first.novelty ?? second.novelty };
  if (first.act === "cancel_appointment") return shared;
  return {
    ...shared,
    act: isSubjectPhrase ? second.act : first.act,
    ...{ calendar: second.calendar, date, time, bound, partOfDay },
    providerIds: first.providerIds.length > 0 ? first.providerIds : second.providerIds,
  };
}

/** "Emma needs a checkup on Friday at 3 and a cleaning at 4": the person and the date carry over. */
function shareForward(first: ChatRequest, second: ChatRequest): ChatRequest {
  const hasOwnSubject = /\b(?:I|we)\b/i.test(second.text);
  const shared =
    hasOwnSubject && second.serviceIds.length > 0 ? second : copySubject(first, second);
  if (getActClass(second) !== "book") return shared;
  const booking = { ...shared, act: first.act, novelty: "additional" as const };
  const { date } = first;
  const isUndated = second.calendar.every((each) => !each.date && !each.dateRange && !each.weekday);
  return date && second.time && isUndated
    ? { ...booking, date, calendar: second.calendar.map((each) => ({ ...each, date })) }
    : booking;
}

const GROUP_NOUN = /\b(?:both|kids|children|twins|boys|girls|sons|daughters|family|of us)\b/i;

/** "Checkups for both kids on Friday, Mia at 3 and Owen at 4": the first request only introduces the others. */
function distributeGroupRequest(requests: ChatRequest[]): ChatRequest[] {
  const [group, ...members] = requests;
  if (!group || getActClass(group) !== "book" || group.time || !GROUP_NOUN.test(group.text))
    return requests;
  const isMember = (request: ChatRequest): boolean =>
    isCoordinated(group, request) && request.person !== undefined;
  const [firstMember] = members;
  if (group.person?.kind === "known" || members.filter(isMember).length < 2) return requests;
  const problems = group.problems.filter(({ text }) => !GROUP_NOUN.test(text));
  return members.map((member) => {
    if (!isMember(member)) return member;
    const shared = shareForward(group, member);
    return {
      ...shared,
      ...(member.calendar.length === 0 && { calendar: group.calendar, date: group.date }),
      providerIds: member.providerIds.length > 0 ? member.providerIds : group.providerIds,
      problems: member === firstMember ? [...problems, ...member.problems] : member.problems,
    };
  });
}

/** Completes each request with the values that it shares with a coordinated one. */
export function shareValues(requests: ChatRequest[]): ChatRequest[] {
  const shared = [...distributeGroupRequest(requests)];
  const shareWithNeighbor = (index: number, isForward: boolean): void => {
    const [first, second] = [shared[index], shared[index + 1]];
    if (!first || !second) return;
    // "How much is a filling, and can I book one?"
    if (
      first.act === "services" &&
      getActClass(second) === "book" &&
      second.serviceIds.length === 0
    )
      shared[index + 1] = copySubject(first, second);
    if (!isCoordinated(first, second)) return;
    if (isForward) shared[index + 1] = shareForward(first, second);
    else {
      const [modified, last] = shareModifier(first, second);
      shared.splice(index, 2, shareBackward(modified, last), last);
    }
  };
  const indexes = [...shared.keys()];
  for (const index of indexes.toReversed()) shareWithNeighbor(index, false);
  for (const index of indexes) shareWithNeighbor(index, true);
  return shared;
}

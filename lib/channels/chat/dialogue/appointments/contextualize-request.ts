import type { InterpreterContext } from "@/lib/runtime/chat/interpreter";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { parseClockTime } from "@/lib/shared/text/message/parse-time";
import type { CalendarExpression } from "../../parsing/calendar-expression";
import type { ChatRequest } from "../../parsing/chat-request";
import { DURATION_QUESTION, PRICE_QUESTION } from "../../parsing/intents/appointment-grammar";
import type { DialogueContext } from "./dialogue-context";

const OTHER_DAY_PATTERN = /\b(?:an?other|other|different) (?:day|date)s?\b|\b(?:none|neither)\b/;
const OTHER_TIME_PATTERN =
  /\b(?:an?other|other|different|more|any) ?(?:time|slot|option)s?\b|\bwhat else\b/;
const ANY_DAY_PATTERN =
  /\b(?:any ?(?:day|time)|whenever|whatever|flexible|doesnt matter|no preference)\b/;
const SAME_DAY_PATTERN = /\b(?:that|same) day\b/;
const ELLIPSIS_PATTERN = /^(?:and|(?:what|how) about)\b/;
const DEFINITE_ELLIPSIS_PATTERN = /^(?:and|(?:what|how) about) (?:for )?the\b(?!.*\binstead\b)/i;
const WEEK_QUALIFIER_PATTERN = /\b(?:this|next|coming)\b/;

/** While a day is under discussion, a bare "11" or "930" is a time and not a position. */
export function convertNumberToTime(
  request: ChatRequest,
  { pending }: InterpreterContext,
  { current, focus }: DialogueContext,
): ChatRequest {
  const { number, calendar } = request;
  const hasOtherList = pending?.choosingFrom && pending.choosingFrom !== "availability";
  const isDayKnown = current ? current.draft.when?.dates !== undefined : !pending && focus;
  if (hasOtherList || !isDayKnown || number === undefined || calendar.some(({ time }) => time))
    return request;
  const time = parseClockTime(String(number < 100 ? number * 100 : number).replace(/\d\d$/, ":$&"));
  const added: CalendarExpression[] = time === undefined ? [] : [{ role: "target", time }];
  return { ...request, ordinal: undefined, calendar: [...calendar, ...added] };
}

/** "Another day" and "whenever" have a meaning only for the date under discussion, or its absence. */
function parseOpenPreference(
  text: string,
  date: string | undefined,
): CalendarExpression | undefined {
  if (date === undefined)
    return ANY_DAY_PATTERN.test(text) ? { role: "target", isEarliest: true } : undefined;
  if (OTHER_DAY_PATTERN.test(text)) return { role: "excluded", date };
  return OTHER_TIME_PATTERN.test(text)
    ? { role: "target", time: "00:00", bound: "after" }
    : undefined;
}

/** After a question about a price or a duration, "and a filling?" repeats it for that service. */
function isRepeatedQuestion(request: ChatRequest, { history }: InterpreterContext): boolean {
  const { text, serviceIds, calendar, novelty, person } = request;
  // "And the filling?" has a definite article, but refers to no appointment.
  const isAboutAppointment = novelty !== undefined && !DEFINITE_ELLIPSIS_PATTERN.test(text);
  if (serviceIds.length !== 1 || calendar.length > 0 || isAboutAppointment || person) return false;
  const previous = history
    .filter(({ by }) => by === "customer")
    .map((entry) => toCanonicalText(entry.text))
    .findLast((each) => !ELLIPSIS_PATTERN.test(each));
  return (
    ELLIPSIS_PATTERN.test(toCanonicalText(text)) &&
    [PRICE_QUESTION, DURATION_QUESTION].some((pattern) => pattern.test(previous ?? ""))
  );
}

/** Adds the calendar expressions that only the state of the dialogue gives to `request`. */
export function contextualizeRequest(
  request: ChatRequest,
  session: InterpreterContext,
  context: DialogueContext,
): ChatRequest {
  const text = toCanonicalText(request.text);
  const { draft } = context.current ?? {};
  if (!draft && isRepeatedQuestion(request, session))
    return { ...request, act: "services", question: "price", novelty: undefined };
  const isEarliestOfDay =
    draft?.when?.dates !== undefined &&
    SAME_DAY_PATTERN.test(text) &&
    request.calendar.some(({ isEarliest }) => isEarliest);
  if (isEarliestOfDay)
    return {
      ...request,
      ordinal: undefined,
      calendar: [{ role: "target", time: "00:00", bound: "after" }],
    };
  const isChoosingSlot = draft?.action === "book" || draft?.action === "reschedule";
  const isReply = ["inform", "unknown", "affirm", "deny", "book", "reschedule"].includes(
    request.act,
  );
  const preference =
    isChoosingSlot && isReply && request.calendar.length === 0 && !request.isAnyProvider
      ? parseOpenPreference(text, draft.when?.dates?.[0])
      : undefined;
  if (preference) return { ...request, act: "inform", calendar: [preference], problems: [] };
  // "This Friday" keeps its `date`, whichever week is under discussion.
  const calendar = request.calendar.map((expression) =>
    expression.role === "target" && expression.date && WEEK_QUALIFIER_PATTERN.test(text)
      ? { ...expression, weekday: undefined }
      : expression,
  );
  return convertNumberToTime({ ...request, calendar }, session, context);
}

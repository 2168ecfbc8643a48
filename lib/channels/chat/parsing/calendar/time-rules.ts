// Terms that denote a time or a part of the day.
import { CLOCK_PATTERN, toClockTime } from "@/lib/shared/text/message/parse-time";
import { compilePattern } from "@/lib/shared/text/message/patterns";
import { defineRule, type TermContext, type TermRule, type TermValue } from "./calendar-term";
import { MONTH, MOVE_VERB, WEEKDAY } from "./calendar-words";

const DAY_WORD = compilePattern`${WEEKDAY}s?|today|tomorrow|tonight|morning|afternoon|evening|night|week`;
/** A number before one of these is a quantity or a house number. */
const QUANTITY_SUFFIX =
  /^(?:%|[ -](?:of|people|persons?|guests?|adults?|kids?|child(?:ren)?|patients?|y(?:ea)?rs?|yo|months?|weeks?|days?|hours?|hrs?|min\w*|dollars?|bucks|percent|payments?|times|teeth|more|other|different|things?|appointments|(?:\w+ ){1,2}(?:st|street|ave|avenue|road|rd|blvd))\b)/;
/** A number after one of these is an age, a label or a quantity. */
const QUANTITY_PREFIX =
  /(?:[$€£#]|\b(?:(?:he|she|who|son|daughter|child|kid) is|hes|shes|whos|im|theyre|are|aged?|turn(?:s|ed|ing)?|of|option|number|choice|room|suite|tooth|pay|owe|all|both|with|only|(?:i|we) (?:have|had|need)|(?:table|party|seats?|room) for) )$/;
const MONEY_WORD = /\b(?:pay\w*|paid|owed?|bill|balance|afford|charged?|costs?|account|zip|code)\b/;
const TIME_PREPOSITION =
  /\b(?:at|around|circa|after|before|by|between|until|till?|than|past) (?:about |like |maybe |say )?$/;
/** Words that may precede an hour, but also a quantity. */
const HOUR_PREFIX = compilePattern`(?:^|[,.!?] ?|\d ?- ?|\b(?:for|to|from|or|and|about|do|try|say|take|prefer|want|like|have|got|make (?:it|that)|maybe|hopefully|preferably|ideally|so|not|no|mean|meant|actually|instead of|ok|okay|yes|yeah|um+|uh+|er+m?|hm+|the|my|is|book|${DAY_WORD}|\d\d?th|${MONTH}(?: \d\d?)?|\d/\d\d?) )$`;
const DAY_PREFIX = compilePattern`\b${DAY_WORD} $`;
const HOUR_SUFFIX = compilePattern`^(?:$| ?[.,!?;-]| (?:_|on|or|and|to|if|in|please|pls|plz|instead|not|no|then|works?|would|is|will|sounds|doesnt|wont|this|next|for|with|sharp|preferably|ideally|hopefully|possibly|(?:free|available|open)(?=$|[.,!?]| on )|thanks?|but|so|maybe|ok|okay|until|till?|actually|sorry|at the (?:earliest|latest)|the \d\w*|${DAY_WORD}|${MONTH})\b)`;

/** Decides from its context whether a number without am, pm or a colon is a time. */
function classifyNumber(
  { before, after }: TermContext,
  isCompact: boolean,
): "time" | "unmarked" | "ambiguous" | undefined {
  if (QUANTITY_SUFFIX.test(after)) return undefined;
  if (isCompact && MONEY_WORD.test(before)) return undefined;
  if (TIME_PREPOSITION.test(before)) return "time";
  if (QUANTITY_PREFIX.test(before) && !before.endsWith("instead of ")) return undefined;
  if (/^ (?:in the (?:morning|afternoon|evening)|at night)|^,? tonight\b/.test(after))
    return "time";
  if (after.search(HOUR_SUFFIX) < 0)
    return !isCompact && before.search(DAY_PREFIX) >= 0 ? "ambiguous" : undefined;
  // "A booking for 6" may count people, and the 2 of "move it 2 Monday" may be "to".
  if (
    !isCompact &&
    /\b(?:a (?:booking|reservation) for|(?:move|change) it|appt|appointment) $/.test(before)
  )
    return "ambiguous";
  if (before.search(HOUR_PREFIX) >= 0 || /^ (?:on )?(?:\w+day|tomorrow|tonight)\b/.test(after))
    return "unmarked";
  return isCompact ? undefined : "ambiguous";
}

/** Whether `digits` is a year, as in "from 2015 and 2016", and not a 24-hour time. */
function isYear(digits: string, { before, after }: TermContext): boolean {
  if (!/^(?:19|20)\d\d$/.test(digits) || /\b(?:at|around) $/.test(before)) return false;
  return (
    Number(digits.slice(2)) % 15 !== 0 ||
    /\b(?:in|from|since|of|during|year|between|before|after|until|by) $/.test(before) ||
    /\b(?:19|20)\d\d(?:,? | ?- ?)(?:(?:and|or|to) )?$/.test(before) ||
    /^(?:,? | ?- ?)(?:(?:and|or|to) )?(?:19|20)\d\d\b/.test(after)
  );
}

const parseClock: TermRule["parse"] = (groups, context): TermValue | undefined => {
  const { before, after } = context;
  if (/[$€£#]$/.test(before)) return undefined;
  // "From 10 to 11" and "move my 10 to 11" are two times.
  const isTwoTimes =
    /^\d+$/.test(groups.offset ?? "") &&
    groups.direction === "to" &&
    (/\b(?:from|my|between) $/.test(before) ||
      (MOVE_VERB.test(before) && !/\b(?:to|for|at) $/.test(before)));
  if (isTwoTimes) return undefined;
  const clock = toClockTime(groups);
  const { separator, meridiem, marker, offset, name, compactHour } = groups;
  if (meridiem ?? marker ?? offset ?? name ?? separator?.includes(":")) {
    return clock ? { clock } : { problem: { kind: "unparsed_calendar_words" } };
  }
  if (!clock) return undefined;
  if (!separator && isYear(`${compactHour ?? ""}${groups.minute ?? ""}`, context)) return undefined;
  if (separator)
    return QUANTITY_SUFFIX.test(after) || QUANTITY_PREFIX.test(before) ? undefined : { clock };
  const kind = classifyNumber(context, Boolean(compactHour));
  // Other three-digit and four-digit numbers are amounts, years and account digits.
  if (compactHour && kind !== "time" && clock.minute % 15 !== 0) return undefined;
  if (compactHour?.length === 2 && clock.minute % 5 !== 0 && !before.endsWith("at "))
    return undefined;
  if (kind === "ambiguous")
    return { problem: { kind: "unparsed_calendar_words" }, isUnmarked: true };
  return kind && { clock, isUnmarked: kind === "unmarked" };
};

export const TIME_RULES: TermRule[] = [
  defineRule(/12 (?:oclock )?at night/, { clock: { hour: 0, minute: 0 } }),
  defineRule(CLOCK_PATTERN, parseClock),
  // The first number of "from 10 to 11", which `parseClock` rejects as one time.
  defineRule(/(?<hour>10|5)(?= to \d)/, parseClock),
  defineRule(/after school/, { clock: { hour: 15, minute: 0, is24Hour: true }, bound: "after" }),
  defineRule(/lunch ?time|(?<=\b(?:at|around|over|during) )(?:my )?lunch/, {
    clock: { hour: 12, minute: 0, is24Hour: true },
    endClock: { hour: 14, minute: 0, is24Hour: true },
    bound: "after",
  }),
  defineRule(
    /(?:(?:early|earlier|late|later|mid)[ -]?(?:in the )?)?(?:(?<morning>morn(?:ing)?)|(?<afternoon>afternoon|arvo)|evening|night)s?/,
    ({ morning, afternoon }) => ({
      partOfDay: morning ? "morning" : afternoon ? "afternoon" : "evening",
    }),
  ),
  defineRule(
    new RegExp(
      `1th thing(?! i)|before (?:lunch|work|school)|early in the day|(?<=\\b(?:something|anything|${DAY_WORD.source}) )early|(?<=\\b(?:the|${DAY_WORD.source}) )am(?! i\\b)`,
    ),
    { partOfDay: "morning" },
  ),
  defineRule(
    new RegExp(
      `after lunch|(?<=\\b(?:something|anything|${DAY_WORD.source}) )late|(?:late in|end of) the day|(?<=\\b(?:the|${DAY_WORD.source}) )pm`,
    ),
    { partOfDay: "afternoon" },
  ),
  defineRule(/after (?:work|dinner)/, { partOfDay: "evening" }),
];

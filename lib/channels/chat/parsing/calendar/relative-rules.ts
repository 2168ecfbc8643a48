// Terms that are relative to the current time, to another date or to the slot under discussion.
import { compilePattern } from "@/lib/shared/text/message/patterns";
import { addDays, addMonths } from "@/lib/shared/time/calendar-date";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { defineRule, type TermContext, type TermRule, type TermValue } from "./calendar-term";
import { MOVE_VERB, NEXT, WEEK } from "./calendar-words";

const COUNT =
  /\d{1,3}(?:\.5)?|(?:a )?half(?: an?)?|1\/2(?: an)?|(?:a )?quarter(?: of an)?|(?:a )?couple(?: of)?|(?:a )?few|an?|one|another/;
const UNIT = /min(?:ute)?|hour|hr|day|week|wk|fortnight|month|year/;
export const DURATION = compilePattern`(?<count>${COUNT})(?<half> and a half)?(?: more)?[ -]?(?<unit>${UNIT})s?(?:(?<trailingHalf> and a half)|(?<=(?:hour|hr)s?)(?: and)? (?<minutes>\d\d?) min(?:ute)?s?)?`;
const APPROXIMATION = /(?:about |around |roughly |exactly |like )?/;

const MINUTES_BY_UNIT: Partial<Record<string, number>> = { min: 1, minute: 1, hour: 60, hr: 60 };
const DAYS_BY_UNIT: Partial<Record<string, number>> = { day: 1, week: 7, wk: 7, fortnight: 14 };
const COUNTS_BY_PATTERN: [RegExp, number][] = [
  [/half|\//, 0.5],
  [/quarter/, 0.25],
  [/couple/, 2],
  [/few/, 3],
];

type Groups = Parameters<TermRule["parse"]>[0];
/** Exactly one field is set. */
interface Duration {
  minutes?: number;
  days?: number;
  months?: number;
}

function toDuration(
  { count = "", half, trailingHalf, unit = "", minutes }: Groups,
  sign = 1,
): Duration {
  const wholeCount =
    COUNTS_BY_PATTERN.find(([pattern]) => pattern.test(count))?.[1] ??
    (/^\d/.test(count) ? Number(count) : 1);
  const amount = wholeCount + ((half ?? trailingHalf) ? 0.5 : 0);
  const [unitMinutes, unitDays] = [MINUTES_BY_UNIT[unit], DAYS_BY_UNIT[unit]];
  if (unitMinutes)
    return { minutes: sign * Math.round(amount * unitMinutes + Number(minutes ?? 0)) };
  if (unitDays) return { days: sign * Math.floor(amount * unitDays) };
  const months = amount * (unit === "year" ? 12 : 1);
  return Number.isInteger(months)
    ? { months: sign * months }
    : { days: sign * Math.floor(months * 30) };
}

function addDuration(date: string, { days = 0, months }: Duration): string {
  return months ? addMonths(date, months) : addDays(date, days);
}

function addToNow(groups: Groups, { today, localNow }: TermContext): TermValue {
  const duration = toDuration(groups);
  if (duration.minutes === undefined) {
    const date = addDuration(today, duration);
    return groups.unit === "day" ? { date } : { date, weekOf: date };
  }
  const wallTime = new Date(Date.parse(`${localNow.slice(0, 16)}Z`) + duration.minutes * MINUTE_MS);
  return {
    date: wallTime.toISOString().slice(0, 10),
    clock: { hour: wallTime.getUTCHours(), minute: wallTime.getUTCMinutes(), is24Hour: true },
  };
}

function toOffsetValue({ minutes, days, months }: Duration): TermValue {
  return { offsetMinutes: minutes, offsetDays: days, offsetMonths: months };
}

/** "See you later" and "I'll pay later" do not limit a time. */
const ADVERB_PREFIX =
  /\b(?:you|ya|pay|pay it|call|call back|talk|said|told|mentioned|called|booked|decide|do (?:it|this|that)) $/;

export const RELATIVE_RULES: TermRule[] = [
  defineRule(
    compilePattern`(?:(?:with)?in |over )?the (?:${NEXT}|coming) ${DURATION}|within ${DURATION}`,
    (groups, { today }) => ({
      dateRange: { from: today, to: addDuration(today, toDuration(groups)) },
    }),
  ),
  defineRule(
    compilePattern`(?:in )?${APPROXIMATION}${DURATION} (?:from now|time|out|(?<=(?:day|week|month)s? )away|hence)`,
    addToNow,
  ),
  defineRule(
    compilePattern`(?:in )?${DURATION} (?<direction>from|after|before|(?<=(?:week|wk)s? )on)|${DURATION}(?<=week|weeks|fortnight)(?= (?:today|tomorrow)\b)`,
    (groups, context) => {
      const duration = toDuration(groups, groups.direction === "before" ? -1 : 1);
      // "10 minutes after 3" is a clock time.
      if (duration.minutes !== undefined && /^ (?:\d|noon)/.test(context.after)) return undefined;
      const isOffset = groups.direction === "after" || groups.direction === "before";
      return {
        ...(isOffset || /^ (?:that|then)\b/.test(context.after) ? toOffsetValue(duration) : {}),
        transformNext:
          duration.minutes === undefined
            ? (date) => ({ date: addDuration(date, duration) })
            : undefined,
      };
    },
  ),
  defineRule(
    compilePattern`(?:by )?${DURATION} (?:(?<earlier>earlier|sooner)|later)|(?:(?<earlier>earlier|sooner|up|forward)|later|back|out)(?: by)? ${DURATION}`,
    (groups, { after }) =>
      /^ (?:ago|from|later|earlier|sooner)\b/.test(after)
        ? undefined
        : toOffsetValue(toDuration(groups, groups.earlier ? -1 : 1)),
  ),
  defineRule(compilePattern`(?:in|after) ${APPROXIMATION}${DURATION}`, (groups, context) =>
    // "I haven't been in 2 years" is about the past.
    /\b(?:havent|hasnt|1th time)\b[^.,;!?]*$/.test(context.before)
      ? { isIgnored: true }
      : addToNow(groups, context),
  ),
  defineRule(
    compilePattern`(?:by )?${DURATION}(?<suffix> back| forward| up)?`,
    (groups, { before }) => {
      const verb = new RegExp(`(${MOVE_VERB.source})(?: (?!to\\b|for\\b)\\w+){0,4} $`).exec(
        before,
      )?.[1];
      if (!verb) return undefined;
      if (groups.suffix)
        return toOffsetValue(toDuration(groups, groups.suffix === " back" ? 1 : -1));
      const isLater = /push|postpone|delay/.test(verb);
      return isLater
        ? toOffsetValue(toDuration(groups))
        : /\b(?:my|the|our) $/.test(before)
          ? undefined
          : { problem: { kind: "unparsed_calendar_words" } };
    },
  ),
  defineRule(
    compilePattern`(?:the )?(?:(?:following|(?<previous>previous)) (?<unit>day|${WEEK})|${NEXT} (?<unit>day)|(?<unit>day|${WEEK}) (?<preposition>after|(?<previous>before)))`,
    ({ previous, unit, preposition }, { today, after }) => {
      if (preposition && /^ (?:tomorrow|next|yesterday|\d\d?\b|noon|lunch|work|school)/.test(after))
        return undefined;
      const offsetDays = (unit === "day" ? 1 : 7) * (previous ? -1 : 1);
      return {
        offsetDays,
        weekOf: offsetDays === 7 ? addDays(today, 7) : undefined,
        transformNext:
          preposition && unit === "day"
            ? (date) => ({ date: addDays(date, offsetDays) })
            : undefined,
      };
    },
  ),
  defineRule(/(?:the |that )?same (?:(?:day|date) and time|time and (?:day|date))/, {
    offsetDays: 0,
    offsetMinutes: 0,
  }),
  defineRule(/(?:the |that )?same (?:time|hour|slot)s?/, { offsetMinutes: 0 }),
  defineRule(/(?:the |that )?same (?:day|date)/, { offsetDays: 0 }),
  defineRule(
    /asap|a\.s\.a\.p|as (?:soon|early|quickly) as (?:possible|poss|(?:you|u|i|we) can)|(?:the )?sooner the better|(?:the |your )?(?:(?:earliest|soonest)(?: available| possible)?|(?:1th|next) (?:available|free|open|opening|availability))|right away|straight away|immediately|(?<=\b(?:come(?: in)?|seen|anything|available) )(?:right )?now/,
    (_, { before }) => (before.endsWith("at ") ? undefined : { isEarliest: true }),
  ),
  defineRule(
    /(?:a (?:bit|little) )?(?:(?<earlier>earlier|sooner|too late|(?<=\bnot )(?:that|so) early)|later|(?<=\bnot )(?:that|so) late|too early|too soon)(?! than (?:\d|noon))(?: in the day| than that)?|(?:(?<earlier>before)|after) (?:that|then)(?=$|[.,!?])/,
    ({ earlier }, { before, after }) =>
      ADVERB_PREFIX.test(before) || /^ (?:day|date|than)\b/.test(after)
        ? undefined
        : { bound: earlier ? "before" : "after" },
  ),
];

export const MONTH_NAMES =
  "january february march april may june july august september october november december".split(
    " ",
  );
export const WEEKDAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday".split(" ");

/** The words that a misspelling may be corrected to. */
export const CALENDAR_WORDS: readonly string[] = [
  ...MONTH_NAMES,
  ...WEEKDAY_NAMES,
  ..."today tomorrow tonight yesterday morning afternoon evening noon midday midnight oclock quarter half minute minutes hour hours week weeks weekend weekday month months fortnight next following earlier earliest later latest sooner soonest before after between until anytime".split(
    " ",
  ),
];

/** Valid spellings, which spelling correction must neither change nor produce. */
export const CALENDAR_ABBREVIATIONS: readonly string[] =
  "jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed weds thu thur thurs fri sat sun tmr tmw tmrw tomoz tomo tdy tonite nxt wk wks hr hrs min mins asap am pm ish til aft arvo eve morn wknd lunchtime".split(
    " ",
  );

export const MONTH =
  /jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember|t)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?/;
export const WEEKDAY =
  /(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun/;
export const WEEK = /week|wk/;
export const NEXT = /next|nxt/;
/** Verbs that change an appointment's time. */
export const MOVE_VERB =
  /\b(?:mov(?:e|ed|ing)|chang(?:e|ed|ing)|re-?(?:schedul(?:e|ed|ing)|book|arrange)|switch|swap|shift|push|bump|postpone|delay|bring)\b/;

/** 1 is January. `word` matches `MONTH`. */
export function toMonthNumber(word: string): number {
  return MONTH_NAMES.findIndex((name) => name.startsWith(word.slice(0, 3))) + 1;
}

/** 1 is Monday. `word` matches `WEEKDAY`. */
export function toWeekdayNumber(word: string): number {
  return WEEKDAY_NAMES.findIndex((name) => name.startsWith(word.slice(0, 3))) + 1;
}

import type { PartOfDay, TimeBound } from "@/lib/shared/text/message/parse-time";

/** What one phrase says about when. Dates are YYYY-MM-DD and times are HH:MM, in the business's zone. */
export interface CalendarExpression {
  /**
   * `target` is requested ("to Monday"), `source` identifies an existing appointment ("my Tuesday
   * cleaning", "from Friday"), and `excluded` is negated ("mornings don't work", "can't make Friday").
   */
  role: "target" | "source" | "excluded";
  date?: string;
  /** Inclusive, as for "next week" or "after the 15th". */
  dateRange?: { from: string; to?: string };
  /** The date that an inclusive limit names, as in "by Friday". It is an end of `dateRange`. */
  limitDate?: string;
  /** 1 is Monday. Set if the phrase has a weekday and no date, so it can match a later week's appointment. */
  weekday?: number;
  /** Without am or pm, the interpretation within business hours. */
  time?: string;
  /** `time` is a limit. Without `time`, the limit is the time under discussion ("anything earlier"). */
  bound?: TimeBound;
  /** The exclusive end of "between 2 and 4", whose start is `time`. */
  endTime?: string;
  partOfDay?: PartOfDay;
  /** Offsets from the appointment or slot under discussion: 7 for "a week later", 0 for "same day". */
  offsetDays?: number;
  /** 1 for "a month later". */
  offsetMonths?: number;
  /** 0 for "same time", and -60 for "an hour earlier". */
  offsetMinutes?: number;
  /** "As soon as possible", "first available". */
  isEarliest?: boolean;
}

/** A phrase that has no single meaning. `dates` and `times` are its candidates, if it has any. */
export interface CalendarProblem {
  kind:
    | "weekday_conflict"
    | "invalid_date"
    | "past_date"
    | "ambiguous_date"
    | "unparsed_calendar_words";
  text: string;
  dates?: string[];
  times?: string[];
}

export interface CalendarParseResult {
  /** In message order. "Tuesday or Wednesday" gives two targets. */
  expressions: CalendarExpression[];
  problems: CalendarProblem[];
  /** The text with each parsed phrase replaced by `_`. */
  rest: string;
}

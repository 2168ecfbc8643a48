import type { ClockTime } from "@/lib/shared/text/message/parse-time";
import type { CalendarExpression, CalendarProblem } from "../calendar-expression";

/** The meaning of one term, such as "Friday" or "3 pm", or of several merged terms. */
export interface TermValue extends Omit<CalendarExpression, "role"> {
  /** Resolved to `time` after merging, because "evening" may be in another term. */
  clock?: ClockTime;
  endClock?: ClockTime;
  /** A number with no unit or preposition, which is a time only if the message has no other. */
  isUnmarked?: boolean;
  /** The term has no month, so a range's start may supply one. */
  dayOfMonth?: number;
  /** The term names its month. */
  hasMonth?: boolean;
  /** The term denotes every weekend, although `dateRange` is the next one. */
  isEveryWeekend?: boolean;
  /** `weekday` has a qualifier, as in "next Friday", so it matches no other week. */
  isWeekFixed?: boolean;
  /** The week in which a weekday term is resolved, as any of its dates. */
  weekOf?: string;
  /** Applied to the next date term, as for "two weeks from". */
  transformNext?: (date: string) => TermValue;
  /** Applied to a date term's value by its preposition. */
  dateBound?: "before" | "by" | "after" | "from";
  /** The term denotes the complement of its value: "weekdays" excludes the weekend. */
  isComplement?: boolean;
  /** The value conflicts with the previous target, and no conjunction or correction relates them. */
  isUnrelated?: boolean;
  /** Calendar words that request nothing, as in "good morning". They stay in the text. */
  isIgnored?: boolean;
  /** A length of time with no preposition that makes it a date. It yields no term. */
  isDuration?: boolean;
  problem?: Omit<CalendarProblem, "text">;
}

/** A value and its offsets in the text. */
export interface Term {
  value: TermValue;
  start: number;
  end: number;
}

export interface TermContext {
  today: string;
  localNow: string;
  /** At most `CONTEXT_CHARS` characters on each side of the match. */
  before: string;
  after: string;
}

export interface TermRule {
  /** Sticky, with no unbounded quantifier. */
  pattern: RegExp;
  /** Returns undefined if the match is not a calendar term in `context`. */
  parse: (groups: Partial<Record<string, string>>, context: TermContext) => TermValue | undefined;
}

/** Bounds the work per token, which makes parsing linear in the text's length. */
export const CONTEXT_CHARS = 64;

export function defineRule(pattern: RegExp, parse: TermRule["parse"] | TermValue): TermRule {
  return {
    pattern: new RegExp(`(?:${pattern.source})(?![a-z\\d])`, "y"),
    parse: typeof parse === "function" ? parse : () => structuredClone(parse),
  };
}

export function getTextBefore(text: string, index: number): string {
  return text.slice(Math.max(0, index - CONTEXT_CHARS), index);
}

export function getTextAfter(text: string, index: number): string {
  return text.slice(index, index + CONTEXT_CHARS);
}

export function hasDay({ date, dateRange }: TermValue): boolean {
  return (date ?? dateRange) !== undefined;
}

/** Whether the value depends on the appointment or slot under discussion, or on availability. */
export function isRelative({
  offsetDays,
  offsetMonths,
  offsetMinutes,
  isEarliest,
  bound,
  clock,
}: TermValue): boolean {
  return (
    (offsetDays ?? offsetMonths ?? offsetMinutes ?? isEarliest ?? (clock ? undefined : bound)) !==
    undefined
  );
}

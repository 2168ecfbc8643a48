import type { CalendarExpression, CalendarParseResult } from "../calendar-expression";
import type { MessageEntities } from "../message-analysis";

export interface CalendarSummary extends Pick<
  MessageEntities,
  "date" | "time" | "bound" | "partOfDay"
> {
  /** The result has a problem, so no value is given. */
  isUnsure?: true;
}

/** Returns the targets if one of them sets one of `fields`, and otherwise the sources. */
function selectCandidates(
  expressions: CalendarExpression[],
  fields: (keyof CalendarExpression)[],
): CalendarExpression[] {
  const targets = expressions.filter(
    (each) => each.role === "target" && fields.some((field) => each[field] !== undefined),
  );
  return targets.length > 0 ? targets : expressions.filter(({ role }) => role === "source");
}

/**
 * Reduces a result to one date and one time. A source supplies what no target changes, so "move my
 * Friday visit to 3" gives Friday at 15:00.
 */
export function summarizeCalendar({
  expressions,
  problems,
}: Pick<CalendarParseResult, "expressions" | "problems">): CalendarSummary {
  if (problems.length > 0) return { isUnsure: true };
  const days = selectCandidates(expressions, [
    "date",
    "dateRange",
    "offsetDays",
    "offsetMonths",
    "isEarliest",
  ]);
  const times = selectCandidates(expressions, [
    "time",
    "bound",
    "partOfDay",
    "offsetMinutes",
    "isEarliest",
  ]);
  const timed = times.find(({ time }) => time) ?? times.find(({ bound }) => bound);
  return {
    date: days.map(({ date, limitDate }) => date ?? limitDate).find(Boolean),
    time: timed?.time,
    bound: timed?.bound,
    partOfDay: timed?.time ? undefined : times.find(({ partOfDay }) => partOfDay)?.partOfDay,
  };
}

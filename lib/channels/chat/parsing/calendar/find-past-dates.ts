import type { CalendarExpression, CalendarProblem } from "../calendar-expression";

/** Reports each target before `localNow`. It stays an expression, because a tool may accept it. */
export function findPastDates(
  expressions: CalendarExpression[],
  localNow: string,
): CalendarProblem[] {
  return expressions.flatMap(({ role, date }) =>
    role === "target" && date !== undefined && date < localNow.slice(0, 10)
      ? { kind: "past_date", text: date }
      : [],
  );
}

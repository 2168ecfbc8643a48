import type { ReactNode } from "react";
import { Icon } from "@/app/_components/icon";
import { withQuery } from "@/app/_server/local-path";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const DAY_CELL_CLASS =
  "mx-auto grid aspect-square w-full max-w-14 place-items-center rounded-lg tabular-nums";

const monthFormatter = new Intl.DateTimeFormat("en-US", {
  month: "long",
  year: "numeric",
  timeZone: "UTC",
});

function addToYearMonth(month: string, months: number): string {
  return Temporal.PlainYearMonth.from(month).add({ months }).toString();
}

/** Returns one row for each week, with null for dates outside `month`. */
function listMonthWeeks(month: string): (string | null)[][] {
  const { dayOfWeek, daysInMonth } = Temporal.PlainDate.from(`${month}-01`);
  const leadingBlankCount = dayOfWeek % 7;
  return Array.from({ length: Math.ceil((leadingBlankCount + daysInMonth) / 7) }, (_, week) =>
    WEEKDAYS.map((_name, weekday) => {
      const day = week * 7 + weekday - leadingBlankCount + 1;
      return day >= 1 && day <= daysInMonth ? `${month}-${String(day).padStart(2, "0")}` : null;
    }),
  );
}

function MonthLink({
  month,
  filters,
  direction,
  isEnabled,
}: {
  month: string;
  filters: Props["filters"];
  direction: "left" | "right";
  isEnabled: boolean;
}): ReactNode {
  const boxClass = "grid size-11 place-items-center rounded-lg";
  const icon = <Icon name={direction} />;
  if (!isEnabled) return <span className={`${boxClass} text-line`}>{icon}</span>;
  const label = direction === "left" ? "Previous month" : "Next month";
  return (
    <a
      href={withQuery("", { ...filters, month })}
      aria-label={label}
      className={`${boxClass} hover:bg-paper`}
    >
      {icon}
    </a>
  );
}

interface Props {
  /** YYYY-MM. */
  month: string;
  bookable: { from: string; to: string };
  availableDates: Set<string>;
  selectedDate?: string;
  fieldName: string;
  /** The query parameters that the month links preserve. */
  filters?: Record<string, string>;
}

/** Each date in `availableDates` is a button that submits the parent form with `fieldName`. */
export function MonthCalendar({
  month,
  bookable,
  availableDates,
  selectedDate,
  fieldName,
  filters,
}: Props): ReactNode {
  const renderDay = (date: string): ReactNode => {
    const number = Number(date.slice(8));
    if (!availableDates.has(date))
      return <span className={`${DAY_CELL_CLASS} text-muted`}>{number}</span>;
    const stateClass =
      date === selectedDate ? "bg-accent text-white" : "bg-accent-soft text-accent hover:ring-2";
    return (
      <button
        name={fieldName}
        value={date}
        aria-label={formatDateWithoutYear(date)}
        aria-pressed={date === selectedDate}
        className={`${DAY_CELL_CLASS} font-semibold ${stateClass}`}
      >
        {number}
      </button>
    );
  };
  return (
    <>
      <div className="mb-2 flex items-center">
        <h2 id="month" className="flex-1">
          {monthFormatter.format(Date.parse(`${month}-01`))}
        </h2>
        <MonthLink
          month={addToYearMonth(month, -1)}
          filters={filters}
          direction="left"
          isEnabled={month > bookable.from.slice(0, 7)}
        />
        <MonthLink
          month={addToYearMonth(month, 1)}
          filters={filters}
          direction="right"
          isEnabled={month < bookable.to.slice(0, 7)}
        />
      </div>
      <table
        aria-labelledby="month"
        className="w-full table-fixed border-separate border-spacing-1"
      >
        <thead>
          <tr>
            {WEEKDAYS.map((name) => (
              <th
                key={name}
                scope="col"
                abbr={name}
                className="pb-1 text-center text-xs font-medium text-muted"
              >
                {name.slice(0, 3)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {listMonthWeeks(month).map((dates, week) => (
            <tr key={week}>
              {dates.map((date, weekday) => (
                <td key={weekday} className="p-0">
                  {date && renderDay(date)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

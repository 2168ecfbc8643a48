import { z } from "zod";
import { formatMinuteOfDay } from "./format-time";
import { mergeIntervals } from "./intervals";
import { DAY_MINUTES } from "./units";

/** In minutes after local midnight. An overnight window ends past 1440. */
const TimeWindow = z
  .object({
    startMinute: z
      .int()
      .min(0)
      .max(DAY_MINUTES - 1),
    endMinute: z.int(),
  })
  .refine(({ startMinute, endMinute }) => endMinute > startMinute, {
    path: ["endMinute"],
    error: "The closing time must be after the opening time.",
  })
  .refine(({ startMinute, endMinute }) => endMinute - startMinute <= DAY_MINUTES, {
    path: ["endMinute"],
    error: "The closing time must be within 24 hours of the opening time.",
  });

/** The windows that start on one date. None means closed. */
export const DailyHours = z.array(TimeWindow);
export type DailyHours = z.infer<typeof DailyHours>;

/** Monday is weekday 1. */
export const WeeklyHours = z.array(TimeWindow.safeExtend({ weekday: z.int().min(1).max(7) }));
export type WeeklyHours = z.infer<typeof WeeklyHours>;

export const WEEKDAYS = [
  "Monday",
  "Tuesday",
  "Wednesday",
  "Thursday",
  "Friday",
  "Saturday",
  "Sunday",
];

/** Sorted, with windows that overlap or touch joined into one. */
export function mergeHours(hours: DailyHours): DailyHours {
  const intervals = hours.map((window) => ({
    startsAt: window.startMinute,
    endsAt: window.endMinute,
  }));
  return mergeIntervals(intervals).map((interval) => ({
    startMinute: interval.startsAt,
    endMinute: interval.endsAt,
  }));
}

export function getHoursForWeekday(hours: WeeklyHours, weekday: number): DailyHours {
  return mergeHours(hours.filter((window) => window.weekday === weekday));
}

/** One row for each run of days with the same hours, from Monday on. */
export function describeWeeklyHours(hours: WeeklyHours): { days: string; hours: string }[] {
  const runs: { days: string[]; hours: string }[] = [];
  for (const [index, day] of WEEKDAYS.entries()) {
    const description = describeHours(getHoursForWeekday(hours, index + 1));
    const last = runs.at(-1);
    if (last?.hours === description) last.days.push(day);
    else runs.push({ days: [day], hours: description });
  }
  return runs.map((run) => ({ ...run, days: describeDays(run.days) }));
}

function describeDays(days: string[]): string {
  return days.length > 2 ? `${days[0]} to ${days.at(-1)}` : days.join(" and ");
}

export function describeHours(hours: DailyHours): string {
  const windows = hours.map(({ startMinute, endMinute }) =>
    startMinute === 0 && endMinute === DAY_MINUTES
      ? "Open 24 hours"
      : `${formatMinuteOfDay(startMinute)} to ${formatMinuteOfDay(endMinute)}`,
  );
  return windows.join(", ") || "Closed";
}

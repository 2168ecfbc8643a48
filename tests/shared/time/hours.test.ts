import { expect, test } from "vitest";
import { DailyHours, describeWeeklyHours, WeeklyHours } from "@/lib/shared/time/hours";

const buildWeeklyHours = (weekdays: number[], startMinute: number, endMinute: number) =>
  weekdays.map((weekday) => ({ weekday, startMinute, endMinute }));

test("a window may run overnight, for up to 24 hours", () => {
  const hours = buildWeeklyHours([7], 1350, 2790);
  expect(WeeklyHours.parse(hours)).toEqual(hours);
});

test.each([
  ["is empty", 540, 540],
  ["ends before it starts", 1350, 120],
  ["is longer than 24 hours", 540, 1981],
  ["starts the day before", -30, 60],
  ["starts the day after", 1440, 1500],
  ["has part of a minute", 540.5, 600],
])("a window that %s is refused", (_case, startMinute, endMinute) => {
  expect(DailyHours.safeParse([{ startMinute, endMinute }]).success).toBe(false);
  expect(WeeklyHours.safeParse(buildWeeklyHours([1], startMinute, endMinute)).success).toBe(false);
});

test.each([0, 8])("weekday %i is refused", (weekday) => {
  expect(WeeklyHours.safeParse(buildWeeklyHours([weekday], 540, 600)).success).toBe(false);
});

test("consecutive days with the same hours share a row", () => {
  expect(describeWeeklyHours(buildWeeklyHours([1, 2, 3, 4, 5], 540, 1020))).toEqual([
    { days: "Monday to Friday", hours: "9:00 AM to 5:00 PM" },
    { days: "Saturday and Sunday", hours: "Closed" },
  ]);
});

test("split, touching, overnight and whole days are described", () => {
  const hours = [
    ...buildWeeklyHours([1], 780, 1020),
    ...buildWeeklyHours([1, 2], 540, 720),
    ...buildWeeklyHours([2], 720, 1560),
    ...buildWeeklyHours([7], 0, 1440),
  ];
  expect(describeWeeklyHours(hours)).toEqual([
    { days: "Monday", hours: "9:00 AM to 12:00 PM, 1:00 PM to 5:00 PM" },
    { days: "Tuesday", hours: "9:00 AM to 2:00 AM" },
    { days: "Wednesday to Saturday", hours: "Closed" },
    { days: "Sunday", hours: "Open 24 hours" },
  ]);
});

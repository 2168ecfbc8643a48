import { expect, test } from "vitest";
import { findReminderStep, type SentReminder } from "@/lib/features/outreach/reminder-sequence";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { addDays } from "@/lib/shared/time/calendar-date";
import { createSeededRandom } from "@/tests/support/seeded-random";

const BUSINESS = BusinessSettings.parse({});

const toDate = (day: number): string => addDays("2027-01-01", day);

/** Returns the days on which an email is sent. Each charge is `[dueDay, paidDay]`. */
function listReminderDays(charges: number[][], history: SentReminder[] = []): number[] {
  const sent = [...history];
  const days = [];
  for (let day = 0; day < 250; day += 1) {
    const triggers = charges
      .filter(([dueDay, paidDay = Infinity]) => dueDay < day && day < paidDay)
      .map(([dueDay]) => ({ kind: "overdue" as const, dueDate: toDate(dueDay), amountMinor: 100 }));
    const step = findReminderStep({ triggers, sent }, "email", BUSINESS, toDate(day));
    if (!step) continue;
    sent.unshift({ date: toDate(day), step });
    days.push(day);
  }
  return days;
}

test("several overdue charges share the oldest one's sequence", () => {
  expect(listReminderDays([[0], [2], [5]])).toEqual([3, 14, 30, 60, 90]);
});

test("paying the oldest charge keeps the interval between reminders", () => {
  expect(listReminderDays([[0, 15], [2, 17], [4]])).toEqual([3, 14, 25, 34, 64]);
});

test("a later charge is reminded after an older sequence has ended", () => {
  expect(listReminderDays([[0], [100]])).toEqual([3, 14, 30, 60, 103, 114, 130, 160]);
});

test("a step that version 0.1.0 sent is not sent again", () => {
  expect(listReminderDays([[0]], [{ date: toDate(14), step: null }])).toEqual([30, 60]);
});

test("no reminder precedes a due date, and no 14 days hold more than three", () => {
  const random = createSeededRandom(13);
  const drawDay = (): number => Math.floor(random() * 80);
  for (let round = 0; round < 20; round += 1) {
    const dueDays = Array.from({ length: 6 }, drawDay).sort((left, right) => left - right);
    const days = listReminderDays(dueDays.map((dueDay) => [dueDay, dueDay + 4 + drawDay()]));
    expect(days[0]).toBe(dueDays[0] + 3);
    for (const [index, day] of days.slice(3).entries())
      expect(day - days[index]).toBeGreaterThanOrEqual(14);
  }
});

import { expect, test } from "vitest";
import {
  formatDate,
  formatDateTime,
  formatDateWithoutYear,
  formatDuration,
  formatMinuteOfDay,
  formatTime,
  formatTime24Hour,
  formatTimeZone,
} from "@/lib/shared/time/format-time";

const NEW_YORK = "America/New_York";
const NINE_AM_INSTANT = Date.parse("2027-01-04T14:00Z");

test("dates and times are written out in English with ordinary spaces", () => {
  expect(formatDate("2027-01-04")).toBe("Monday, January 4, 2027");
  expect(formatDateWithoutYear("2027-01-04")).toBe("Monday, January 4");
  expect(formatTime(NINE_AM_INSTANT, NEW_YORK)).toBe("9:00 AM");
  expect(formatTime24Hour(NINE_AM_INSTANT, NEW_YORK)).toBe("09:00");
  expect(formatDateTime(NINE_AM_INSTANT, NEW_YORK)).toBe("Monday, January 4, 2027 at 9:00 AM EST");
});

test.each([
  [0, "12:00 AM"],
  [720, "12:00 PM"],
  [1439, "11:59 PM"],
  [1440, "12:00 AM"],
  [1565, "2:05 AM"],
])("minute %i of a day is %s", (minute, expected) => {
  expect(formatMinuteOfDay(minute)).toBe(expected);
});

test("a time in the repeated hour names its zone once", () => {
  const [first, second] = [Date.parse("2027-11-07T05:30Z"), Date.parse("2027-11-07T06:30Z")];
  expect(formatTime(first, NEW_YORK)).toBe("1:30 AM EDT");
  expect(formatTime(second, NEW_YORK)).toBe("1:30 AM EST");
  expect(formatDateTime(second, NEW_YORK)).toBe("Sunday, November 7, 2027 at 1:30 AM EST");
});

test("a zone has a name that a customer knows", () => {
  expect(formatTimeZone(NEW_YORK, NINE_AM_INSTANT)).toBe("Eastern Time");
  expect(formatTimeZone("UTC", NINE_AM_INSTANT)).toBe("Coordinated Universal Time");
});

test.each([
  [0, "0 minutes"],
  [1, "1 minute"],
  [45, "45 minutes"],
  [90, "1 hour 30 minutes"],
  [1560, "1 day 2 hours"],
  [2880, "2 days"],
])("a duration of %i is %s", (minutes, expected) => {
  expect(formatDuration(minutes)).toBe(expected);
});

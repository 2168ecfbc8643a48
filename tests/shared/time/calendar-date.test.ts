import { expect, test } from "vitest";
import { addDays, getLocalDate, getStartOfDay, getWeekday } from "@/lib/shared/time/calendar-date";

test("an instant's date depends on the zone", () => {
  const instant = Date.parse("2027-04-01T01:00Z");
  expect(getLocalDate(instant, "America/Los_Angeles")).toBe("2027-03-31");
  expect(getLocalDate(instant, "Australia/Sydney")).toBe("2027-04-01");
});

test("adding days crosses months, years and leap days", () => {
  expect(addDays("2027-12-31", 1)).toBe("2028-01-01");
  expect(addDays("2028-03-01", -1)).toBe("2028-02-29");
});

test("weeks run from Monday, 1, to Sunday, 7", () => {
  expect(["2027-01-04", "2027-01-10"].map(getWeekday)).toEqual([1, 7]);
});

test.each([
  ["an ordinary midnight", "2027-01-04", "Asia/Kolkata", "2027-01-03T18:30Z"],
  ["a skipped midnight", "2027-09-05", "America/Santiago", "2027-09-05T04:00Z"],
  ["a repeated hour before midnight", "2027-04-04", "America/Santiago", "2027-04-04T04:00Z"],
  ["a repeated midnight", "2027-11-07", "America/Havana", "2027-11-07T04:00Z"],
  ["an offset that lasts only weeks", "2025-03-15", "Africa/Casablanca", "2025-03-15T00:00Z"],
])("a day starts at its first instant with %s", (_case, date, timeZone, expected) => {
  const start = getStartOfDay(date, timeZone);
  expect(start).toBe(Date.parse(expected));
  expect(getLocalDate(start, timeZone)).toBe(date);
  expect(getLocalDate(start - 1, timeZone)).toBe(addDays(date, -1));
});

import { expect, test } from "vitest";
import { describeHours } from "@/lib/shared/time/hours";
import { parseDailyHours } from "@/lib/shared/time/parse-hours";

test.each([
  ["9am to 5pm", "9:00 AM to 5:00 PM"],
  ["9:00-17:30", "9:00 AM to 5:30 PM"],
  ["1 PM – 5 p.m.; 9am-12pm", "9:00 AM to 12:00 PM, 1:00 PM to 5:00 PM"],
  ["22:30-02:00", "10:30 PM to 2:00 AM"],
  ["6pm to 12am", "6:00 PM to 12:00 AM"],
  ["00:00-24:00", "Open 24 hours"],
  ["", "Closed"],
])("%j is formatted as %s, which parses to the same hours", (text, expected) => {
  expect(describeHours(parseDailyHours(text)!)).toBe(expected);
  expect(parseDailyHours(expected)).toEqual(parseDailyHours(text));
});

test.each(["9-5", "1-5", "7-9pm", "9am-5", "9am", "9am-9am", "13pm-2pm", "09:00-25:00", "soon"])(
  "%j is rejected",
  (text) => expect(parseDailyHours(text)).toBeNull(),
);

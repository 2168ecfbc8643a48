import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  mergeSlotPreference,
  resolveOffsets,
} from "@/lib/channels/chat/dialogue/appointments/slot-preference";
import {
  CALENDAR_ABBREVIATIONS,
  CALENDAR_WORDS,
  findPastDates,
  parseCalendarExpressions,
  summarizeCalendar,
} from "@/lib/channels/chat/parsing/calendar";
import type {
  CalendarExpression,
  CalendarParseResult,
  CalendarProblem,
} from "@/lib/channels/chat/parsing/calendar-expression";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { parseClockTime } from "@/lib/shared/text/message/parse-time";
import { addDays, getWeekday } from "@/lib/shared/time/calendar-date";

// A Wednesday.
const NOW = "2027-05-12T10:00";
const MONDAY = { date: "2027-05-17", weekday: 1 };
const TUESDAY = { date: "2027-05-18", weekday: 2 };
const FRIDAY = { date: "2027-05-14", weekday: 5 };
const NEXT_WEEK = { from: "2027-05-17", to: "2027-05-23" };

function parseText(message: string, now = NOW): CalendarParseResult {
  return parseCalendarExpressions(toCanonicalText(message), now);
}

describe("expressions", () => {
  test.each<[string, ...Partial<CalendarExpression>[]]>([
    ["tmrw at 230", { date: "2027-05-13", time: "14:30" }],
    ["two-thirty", { time: "14:30" }],
    ["a week tomorrow", { date: "2027-05-20" }],
    ["12 days away", { date: "2027-05-24" }],
    ["the 27", { date: "2027-05-27" }],
    ["come back 2 days later", { offsetDays: 2 }],
    ["2.30", { time: "14:30" }],
    ["11", { time: "11:00" }],
    ["tomorrow at one with Dr. Chen", { date: "2027-05-13", time: "13:00" }],
    ["twenty five to six", { time: "17:35" }],
    ["for 2 at 7p", { time: "19:00" }],
    ["2027-06-03T09:15", { date: "2027-06-03", time: "09:15" }],
    ["23-Sep-28", { date: "2028-09-23" }],
    ["friday 21 at 4", { date: "2027-05-21", time: "16:00" }],
    ["the first Monday of June", { date: "2027-06-07" }],
    ["3 days after July 4th", { date: "2027-07-07" }],
    ["next week, how about Tuesday?", { date: "2027-05-18" }],
    ["next week", { dateRange: NEXT_WEEK }],
    ["end of June", { dateRange: { from: "2027-06-21", to: "2027-06-30" } }],
    ["after the 15th", { dateRange: { from: "2027-05-16" } }],
    ["not until next week", { dateRange: { from: "2027-05-17" } }],
    ["July 20-25", { dateRange: { from: "2027-07-20", to: "2027-07-25" } }],
    ["3-5 July", { dateRange: { from: "2027-07-03", to: "2027-07-05" } }],
    ["not before 3", { time: "15:00", bound: "after" }],
    ["no later than 3", { time: "15:00", bound: "before" }],
    ["I don't get off work until 5", { time: "17:00", bound: "after" }],
    ["10 at the earliest", { time: "10:00", bound: "after" }],
    ["7-9pm", { time: "19:00", endTime: "21:00", bound: "after" }],
    ["after 2 but before 4", { time: "14:00", endTime: "16:00", bound: "after" }],
    ["anything earlier?", { bound: "before" }],
    ["not that early", { bound: "after" }],
    ["mornings dont work", { role: "excluded", partOfDay: "morning" }],
    ["not tomorrow, Friday", { role: "excluded", date: "2027-05-13" }, FRIDAY],
    ["not Friday, the 20th", { role: "excluded", ...FRIDAY }, { date: "2027-05-20" }],
    ["any day but Friday", { role: "excluded", ...FRIDAY }],
    ["is there nothing on Friday?", FRIDAY],
    [
      "can't do Monday or Tuesday",
      { role: "excluded", ...MONDAY },
      { role: "excluded", ...TUESDAY },
    ],
    [
      "weekdays after 4",
      { role: "excluded", weekday: 6 },
      { role: "excluded", weekday: 7 },
      { time: "16:00", bound: "after" },
    ],
    ["a month later", { offsetMonths: 1 }],
    ["October, 1st", { date: "2027-10-01" }],
    ["6-2 at 10am", { date: "2027-06-02", time: "10:00" }],
    ["friday 3 preferably", { ...FRIDAY, time: "15:00" }],
    ["around lunch, so try 12:30", { time: "12:30" }],
    ["a 7 o'clock slot this evening", { date: "2027-05-12", time: "19:00" }],
    ["I won't make the 3pm appointment", { role: "source", time: "15:00" }],
    ["my insurance runs out in june, can i come friday", FRIDAY],
    ["i was sick on friday"],
    ["book a checkup before my wedding on june 8"],
    ["my last cleaning was on May 3"],
    ["I had a filling on Tuesday"],
    ["I came in for a cleaning on Monday and Tuesday"],
    ["Tuesday was my last visit"],
    ["On Tuesday I had a filling, can I come Friday", FRIDAY],
    ["I had a filling on Tuesday and need a checkup Friday", FRIDAY],
    ["I was hoping for Tuesday", TUESDAY],
    ["was supposed to come Friday", FRIDAY],
    ["no it was for Tuesday", TUESDAY],
    ["my visit was on Friday, can I move it to Monday", { role: "source", ...FRIDAY }, MONDAY],
    ["March 3", { date: "2028-03-03" }],
    ["May 3 next year", { date: "2028-05-03" }],
    ["Friday 5-14", { date: FRIDAY.date }],
    ["at 2015", { time: "20:15" }],
    ["8, tonight", { date: "2027-05-12", time: "20:00" }],
    ["Friday for my 7 year old", FRIDAY],
    ["Friday, thanks and happy holidays", FRIDAY],
    ["my tooth broke need friday", FRIDAY],
    ["i get paid friday, can i pay then", FRIDAY],
    [
      "im leaving friday, anything before that",
      { dateRange: { from: "2027-05-12", to: "2027-05-13" }, bound: "before" },
    ],
    ["a week later", { offsetDays: 7 }],
    ["the day after", { offsetDays: 1 }],
    ["half an hour earlier", { offsetMinutes: -30 }],
    ["push it back an hour", { offsetMinutes: 60 }],
    ["same time Friday", { ...FRIDAY, offsetMinutes: 0 }],
    ["same time next week", { dateRange: NEXT_WEEK, offsetDays: 7, offsetMinutes: 0 }],
    ["in 20 minutes", { date: "2027-05-12", time: "10:20" }],
    ["as soon as possible", { isEarliest: true }],
    ["Monday or Tuesday at 3", { ...MONDAY, time: "15:00" }, { ...TUESDAY, time: "15:00" }],
    ["July 3 or 4", { date: "2027-07-03" }, { date: "2027-07-04" }],
    ["next Tuesday or Friday", { date: "2027-05-18" }, { date: "2027-05-21" }],
    ["monday at 3, no tuesday", { ...TUESDAY, time: "15:00" }],
    ["move my Friday cleaning to Monday", { role: "source", ...FRIDAY }, MONDAY],
    ["move Friday an hour later", { role: "source", ...FRIDAY }, { offsetMinutes: 60 }],
    ["I dont want my cleaning on tuesday anymore", { role: "source", ...TUESDAY }],
    [
      "i have an appointment at 3 can i come at 4",
      { role: "source", time: "15:00" },
      { time: "16:00" },
    ],
    ["book my cleaning for Tuesday", TUESDAY],
    ["my tooth broke this morning, can I come Friday", FRIDAY],
  ])("%s", (message, ...expected) => {
    const { expressions, problems } = parseText(message);
    expect(problems).toEqual([]);
    expect(expressions).toEqual(expected.map((expression) => ({ role: "target", ...expression })));
  });

  test("rest has a placeholder for each term and its preposition of limit", () => {
    expect(parseText("a cleaning Friday with Dr. Chen after 3").rest.trim()).toBe(
      "a cleaning _ with dr chen _",
    );
  });

  test.each([
    "not before 3",
    "no later than 3",
    "can't get there until Friday",
    "before 3 doesn't work",
  ])("rest omits the negation of %s", (message) => {
    expect(parseText(message).rest.trim()).toBe("_");
  });

  test.each([
    "We'd like a cleaning",
    "wed like a cleaning",
    "may I book",
    "I sat down",
    "a second opinion",
    "sun damage",
    "march",
    "my son is 7",
    "my x-rays from 2015 and 2016",
    "what time is my cleaning",
    "have a good day",
    "one second",
    "book a checkup after his appointment",
    "can I eat before my appointment",
    "are you open on holidays",
    "book a cleaning, it hurts after meals",
    "a 6 month checkup",
    "it has hurt since Monday",
    "have a good weekend",
    "my balance is 1200",
    "I live at 12 Oak Street",
  ])("%s has no calendar term", (message) => {
    expect(parseText(message)).toEqual({
      expressions: [],
      problems: [],
      rest: toCanonicalText(message),
    });
  });
});

test.each<[string, Partial<CalendarProblem>]>([
  ["Mon 15th", { kind: "weekday_conflict", dates: ["2027-05-15", "2027-05-17"] }],
  ["Friday June 3 at 2", { kind: "weekday_conflict", dates: ["2027-06-03", "2027-06-04"] }],
  ["Feb 30", { kind: "invalid_date", text: "feb 30" }],
  ["13/13", { kind: "invalid_date" }],
  ["book me for yesterday", { kind: "invalid_date" }],
  [
    "Monday would suit me as would Friday",
    { kind: "ambiguous_date", dates: [MONDAY.date, FRIDAY.date] },
  ],
  ["Friday at 25:00", { kind: "unparsed_calendar_words", text: "friday at 25:00" }],
  ["after Christmas", { kind: "unparsed_calendar_words", text: "christmas" }],
  ["Wednesday 12", { kind: "unparsed_calendar_words" }],
  ["on 6.12", { kind: "unparsed_calendar_words" }],
  ["Friday 6-4", { kind: "unparsed_calendar_words" }],
  ["in 3 business days", { kind: "unparsed_calendar_words" }],
  ["not this friday but next", { kind: "unparsed_calendar_words" }],
  ["move it 2 monday", { kind: "unparsed_calendar_words" }],
  ["before May 3", { kind: "past_date" }],
  ["the second Tuesday", { kind: "unparsed_calendar_words" }],
  ["Tuesday after my shift", { kind: "unparsed_calendar_words", text: "after my shift" }],
  ["Tuesday around dinner", { kind: "unparsed_calendar_words", text: "dinner" }],
  ["Tuesday 2 weeks", { kind: "unparsed_calendar_words", text: "2 weeks" }],
  ["in the spring please", { kind: "unparsed_calendar_words", text: "spring" }],
  ["book me in several weeks", { kind: "unparsed_calendar_words", text: "several weeks" }],
  ["book me in 2028", { kind: "unparsed_calendar_words", text: "2028" }],
  ["book me on 14", { kind: "unparsed_calendar_words", text: "14" }],
  ["the Monday after", { kind: "unparsed_calendar_words" }],
])("%s is a problem, and its summary has no value", (message, expected) => {
  const result = parseText(message);
  expect(result.problems).toMatchObject([expected]);
  expect(summarizeCalendar(result)).toEqual({ isUnsure: true });
});

test.each([
  ["3:15 PM", "15:15"],
  ["15:00:00", "15:00"],
  ["seven in the evening", "19:00"],
  ["3", undefined],
  ["3 pm or later", undefined],
])("parseClockTime(%s) is %s", (text, expected) => {
  expect(parseClockTime(toCanonicalText(text))).toBe(expected);
});

test.each([
  ["move my Friday visit to 3", { date: FRIDAY.date, time: "15:00" }],
  ["move my Friday visit to next week", {}],
  ["not Friday, Monday", { date: MONDAY.date }],
])("the summary of %s is %o", (message, expected) => {
  expect(summarizeCalendar(parseText(message))).toEqual(expected);
});

test("a past target is a problem, and today is not", () => {
  expect(findPastDates(parseText("5/11/2027").expressions, NOW)).toMatchObject([
    { kind: "past_date" },
  ]);
  expect(findPastDates(parseText("5/12/2027").expressions, NOW)).toEqual([]);
});

test.each(["May 3", "4/20", "Monday May 10"])(
  "%s passed recently, so it is a past date",
  (message) => {
    expect(findPastDates(parseText(message).expressions, NOW)).toMatchObject([
      { kind: "past_date" },
    ]);
  },
);

test("a month offset is measured from the slot under discussion", () => {
  const preference = mergeSlotPreference({}, parseText("a month later").expressions);
  expect(resolveOffsets(preference, { date: "2027-05-31", time: "10:00" })).toEqual({
    dates: ["2027-06-30"],
    time: "10:00",
  });
});

describe("properties", () => {
  const DATE_FORMATS: [string, Intl.DateTimeFormatOptions][] = [
    ["en-US", { dateStyle: "full" }],
    ["en-US", { dateStyle: "short" }],
    ["en-US", { month: "short", day: "numeric" }],
    ["en-US", { weekday: "short", month: "numeric", day: "numeric" }],
    ["en-GB", { dateStyle: "medium" }],
    ["en-GB", { weekday: "long", month: "long", day: "numeric" }],
    ["sv-SE", { dateStyle: "short" }],
  ];
  const todayArbitrary = fc.nat(1500).map((dayCount) => addDays("2027-01-01", dayCount));

  test("a formatted date and time round-trip", () => {
    const formats = fc.constantFrom(...DATE_FORMATS);
    const property = fc.property(
      todayArbitrary,
      fc.nat(330),
      fc.nat(1439),
      formats,
      fc.boolean(),
      (today, dayCount, minuteCount, [locale, options], isTimeFirst) => {
        const date = addDays(today, dayCount);
        const time = Temporal.PlainTime.from("00:00").add({ minutes: minuteCount });
        const parts = [
          Temporal.PlainDate.from(date).toLocaleString(locale, options),
          time.toLocaleString("en-US", { timeStyle: "short" }),
        ];
        const message = isTimeFirst ? parts.toReversed().join(" on ") : parts.join(" at ");
        expect(summarizeCalendar(parseText(message, `${today}T08:00`)), message).toEqual({
          date,
          time: time.toString().slice(0, 5),
        });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test("any sequence of calendar tokens gives well-formed values", () => {
    const functionWords =
      "at on in the of to from or and not no but by a this last same time day move my , - / : .".split(
        " ",
      );
    const tokenArbitrary = fc.oneof(
      fc.constantFrom(...CALENDAR_WORDS, ...CALENDAR_ABBREVIATIONS),
      fc.constantFrom(...functionWords),
      fc.nat(32).map(String),
      fc.nat(40).map((day) => `${String(day)}th`),
      fc.oneof(fc.nat(2400).map(String), fc.string({ unit: "binary", maxLength: 3 })),
    );
    const property = fc.property(
      todayArbitrary,
      fc.array(tokenArbitrary, { maxLength: 60 }),
      (today, tokens) => {
        for (const { date, dateRange, weekday, time } of parseText(
          tokens.join(" "),
          `${today}T08:00`,
        ).expressions) {
          if (date) expect(Temporal.PlainDate.from(date).toString()).toBe(date);
          if (date && weekday) expect(getWeekday(date)).toBe(weekday);
          if (dateRange?.to) expect(dateRange.from <= dateRange.to).toBe(true);
          if (time) expect(time).toMatch(/^(?:[01]\d|2[0-3]):[0-5]\d$/);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test("terms beyond the limit are reported", () => {
    expect(parseText("monday or ".repeat(200)).problems).toMatchObject([
      { kind: "unparsed_calendar_words" },
    ]);
  });
});

import { describe, expect, test } from "vitest";
import {
  findSlots,
  getBufferedSpan,
  getLastBookableDate,
  type ProviderSchedule,
  type SlotQuery,
  type SlotRules,
} from "@/lib/features/booking/availability/find-slots";
import { formatDateTime, formatTime } from "@/lib/shared/time/format-time";

const NEW_YORK = "America/New_York";
const MONDAY = "2027-01-04";
const TUESDAY = "2027-01-05";
const RULES = {
  durationMinutes: 60,
  stepMinutes: 60,
  bufferBeforeMinutes: 0,
  bufferAfterMinutes: 0,
  noticeMinutes: 0,
  horizonDays: 365,
};

const parseMinuteOfDay = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
const buildWindow = (start: string, end: string) => ({
  startMinute: parseMinuteOfDay(start),
  endMinute: parseMinuteOfDay(end),
});
const buildWeeklyHours = (start: string, end: string, weekdays = [1, 2, 3, 4, 5, 6, 7]) =>
  weekdays.map((weekday) => ({ weekday, ...buildWindow(start, end) }));
const getMondayInstant = (time: string) => Date.parse(`${MONDAY}T${time}-05:00`);
const buildSpan = (start: string, end: string) => ({
  startsAt: getMondayInstant(start),
  endsAt: getMondayInstant(end),
});

type QueryOverrides = Partial<Omit<SlotQuery, "rules">> & { rules?: Partial<SlotRules> };

function findSlotsOnDate(
  date: string,
  schedules: Partial<ProviderSchedule>[],
  changes: QueryOverrides = {},
) {
  const timeZone = changes.timeZone ?? NEW_YORK;
  return findSlots({
    from: date,
    to: date,
    timeZone,
    now: Date.parse("2027-01-01T12:00Z"),
    personReservations: [],
    ...changes,
    rules: { ...RULES, ...changes.rules },
    schedules: schedules.map((schedule) => ({
      providerId: "ana",
      timeZone,
      weeklyHours: buildWeeklyHours("09:00", "12:00"),
      overrides: [],
      timeOff: [],
      reserved: [],
      ...schedule,
    })),
  });
}

const findTimesOnDate = (
  date: string,
  schedule: Partial<ProviderSchedule>,
  changes?: QueryOverrides,
) => findSlotsOnDate(date, [schedule], changes).map((slot) => slot.time);

describe("time zones", () => {
  test("opening time stays at 09:00 when the clocks go forward", () => {
    expect(findSlotsOnDate("2027-03-12", [{}])[0]?.startsAt).toBe(Date.parse("2027-03-12T14:00Z"));
    expect(findSlotsOnDate("2027-03-15", [{}])[0]?.startsAt).toBe(Date.parse("2027-03-15T13:00Z"));
  });

  test("an appointment after a DST transition uses its own offset, not today's", () => {
    const [first] = findSlotsOnDate("2027-11-08", [{}], { now: Date.parse("2027-11-05T16:00Z") });
    const startsAt = Date.parse("2027-11-08T14:00Z");
    expect(first).toEqual({
      startsAt,
      date: "2027-11-08",
      time: "09:00",
      label: "9:00 AM",
      providerIds: ["ana"],
    });
    expect(formatDateTime(startsAt, NEW_YORK)).toBe("Monday, November 8, 2027 at 9:00 AM EST");
  });

  test("a half-hour offset does not shift hourly starts", () => {
    expect(findTimesOnDate(MONDAY, {}, { timeZone: "Asia/Kolkata" })).toEqual([
      "09:00",
      "10:00",
      "11:00",
    ]);
  });

  test("a date far east of UTC has its own morning and nothing of the next day", () => {
    const slots = findSlotsOnDate(
      "2027-02-02",
      [{ weeklyHours: buildWeeklyHours("09:00", "17:00") }],
      {
        timeZone: "Australia/Sydney",
      },
    );
    expect(slots[0]).toMatchObject({ time: "09:00", startsAt: Date.parse("2027-02-01T22:00Z") });
    expect(slots.map((slot) => slot.date)).toEqual(Array(8).fill("2027-02-02"));
  });

  test("hours are read in the provider's zone and shown in the query's", () => {
    expect(findTimesOnDate(MONDAY, { timeZone: "America/Los_Angeles" })).toEqual([
      "12:00",
      "13:00",
      "14:00",
    ]);
  });

  test("the skipped hour is not offered", () => {
    expect(
      findTimesOnDate("2027-03-14", { weeklyHours: buildWeeklyHours("01:00", "05:00") }),
    ).toEqual(["01:00", "03:00", "04:00"]);
  });

  test("the repeated hour is offered twice, and only its labels name the zone", () => {
    const slots = findSlotsOnDate("2027-11-07", [
      { weeklyHours: buildWeeklyHours("00:00", "03:00") },
    ]);
    const labels = ["12:00 AM", "1:00 AM EDT", "1:00 AM EST", "2:00 AM"];
    expect(slots.map((slot) => slot.label)).toEqual(labels);
    expect(slots.map((slot) => formatTime(slot.startsAt, NEW_YORK))).toEqual(labels);
  });
});

describe("hours", () => {
  const overnight = { weeklyHours: buildWeeklyHours("22:30", "26:00", [1]) };
  const halfHourly = { rules: { stepMinutes: 30 } };

  test("an overnight window runs through midnight and gives the next date its early slots", () => {
    expect(findTimesOnDate(MONDAY, overnight, halfHourly)).toEqual(["22:30", "23:00", "23:30"]);
    expect(findTimesOnDate(TUESDAY, overnight, halfHourly)).toEqual(["00:00", "00:30", "01:00"]);
  });

  test("an override replaces only the windows that start on its date", () => {
    const buildClosedSchedule = (date: string) => ({
      ...overnight,
      overrides: [{ date, hours: [] }],
    });
    expect(findTimesOnDate(TUESDAY, buildClosedSchedule(MONDAY))).toEqual([]);
    expect(findTimesOnDate(TUESDAY, buildClosedSchedule(TUESDAY))).toEqual(["00:30"]);
  });

  test("the last start allows for the whole appointment", () => {
    const rules = { durationMinutes: 50, stepMinutes: 10 };
    expect(
      findTimesOnDate(MONDAY, { weeklyHours: buildWeeklyHours("09:00", "18:00") }, { rules }).at(
        -1,
      ),
    ).toBe("17:10");
  });

  test("opening one Saturday leaves the others closed", () => {
    const overrides = [{ date: "2027-01-16", hours: [buildWindow("09:00", "12:00")] }];
    const schedule = {
      weeklyHours: buildWeeklyHours("09:00", "17:00", [1, 2, 3, 4, 5]),
      overrides,
    };
    expect(findTimesOnDate("2027-01-09", schedule)).toEqual([]);
    expect(findTimesOnDate("2027-01-16", schedule)).toEqual(["09:00", "10:00", "11:00"]);
    expect(findTimesOnDate("2027-01-23", schedule)).toEqual([]);
  });

  test("an appointment can span windows that touch", () => {
    const weeklyHours = [
      ...buildWeeklyHours("10:30", "12:00"),
      ...buildWeeklyHours("09:00", "10:30"),
    ];
    expect(findTimesOnDate(MONDAY, { weeklyHours })).toEqual(["09:00", "10:00", "11:00"]);
  });
});

describe("other commitments", () => {
  test("a start inside an earlier appointment's buffer is not offered", () => {
    const rules = { ...RULES, stepMinutes: 10, bufferAfterMinutes: 30 };
    const reserved = [getBufferedSpan(getMondayInstant("12:00"), rules)];
    const times = findTimesOnDate(
      MONDAY,
      { weeklyHours: buildWeeklyHours("09:00", "17:00"), reserved },
      { rules },
    );
    expect(times).not.toContain("13:10");
    expect(times.filter((time) => time >= "10:30" && time <= "13:30")).toEqual(["10:30", "13:30"]);
  });

  test("buffers may fall outside hours, in time off and in the person's other appointments", () => {
    const rules = { bufferBeforeMinutes: 15, bufferAfterMinutes: 15 };
    const reservedSpans = [buildSpan("10:00", "11:00")];
    expect(findTimesOnDate(MONDAY, { timeOff: reservedSpans }, { rules })).toEqual([
      "09:00",
      "11:00",
    ]);
    expect(findTimesOnDate(MONDAY, {}, { rules, personReservations: reservedSpans })).toEqual([
      "09:00",
      "11:00",
    ]);
    expect(findTimesOnDate(MONDAY, { reserved: reservedSpans }, { rules })).toEqual([]);
  });

  test("a person with an appointment at 10:00 is offered no other provider then, but a sibling is", () => {
    const reservedSpans = [buildSpan("10:00", "11:00")];
    const schedules = [{ reserved: reservedSpans }, { providerId: "ben" }];
    const findSlotAtTen = (personReservations: typeof reservedSpans) =>
      findSlotsOnDate(MONDAY, schedules, { personReservations }).find(
        (slot) => slot.time === "10:00",
      );
    expect(findSlotAtTen(reservedSpans)).toBeUndefined();
    expect(findSlotAtTen([])?.providerIds).toEqual(["ben"]);
  });

  test("an appointment can be rescheduled by 15 minutes once its own reservation is left out", () => {
    const changes = { rules: { stepMinutes: 15 } };
    expect(
      findTimesOnDate(MONDAY, { reserved: [buildSpan("10:00", "11:00")] }, changes),
    ).not.toContain("10:15");
    expect(findTimesOnDate(MONDAY, { reserved: [] }, changes)).toContain("10:15");
  });

  test("each start lists its free providers once, in the order of the schedules", () => {
    const weeklyHours = [
      ...buildWeeklyHours("22:00", "34:00"),
      ...buildWeeklyHours("09:00", "10:00"),
    ];
    const slots = findSlotsOnDate(MONDAY, [{ providerId: "zoe", weeklyHours }, {}]);
    expect(slots.find((slot) => slot.time === "09:00")?.providerIds).toEqual(["zoe", "ana"]);
  });
});

describe("limits", () => {
  test("a slot within noticeMinutes is not offered", () => {
    const findTimesAt = (now: string) =>
      findTimesOnDate(MONDAY, {}, { now: getMondayInstant(now), rules: { noticeMinutes: 120 } });
    expect(findTimesAt("07:58")).toEqual(["10:00", "11:00"]);
    expect(findTimesAt("08:00")).toEqual(["10:00", "11:00"]);
    expect(findTimesAt("08:01")).toEqual(["11:00"]);
  });

  test("the horizon counts from today in the query's zone and includes its last date", () => {
    const rules = { ...RULES, horizonDays: 2 };
    const now = getMondayInstant("23:00");
    expect(getLastBookableDate(rules, NEW_YORK, now)).toBe("2027-01-06");
    const slots = findSlotsOnDate("0001-01-01", [{}], { to: "9999-12-31", rules, now });
    expect([...new Set(slots.map((slot) => slot.date))]).toEqual([TUESDAY, "2027-01-06"]);
  });

  test("a notice longer than the horizon leaves nothing", () => {
    const rules = { noticeMinutes: 5 * 1440, horizonDays: 2 };
    expect(findTimesOnDate("2027-01-01", {}, { to: "2027-01-31", rules })).toEqual([]);
  });

  test.each(["0001-01-01", "2026-12-31", "9999-12-31"])("%s has no slots", (date) => {
    expect(findTimesOnDate(date, {})).toEqual([]);
  });

  test("a step of zero throws instead of looping", () => {
    expect(() => findTimesOnDate(MONDAY, {}, { rules: { stepMinutes: 0 } })).toThrow(RangeError);
  });
});

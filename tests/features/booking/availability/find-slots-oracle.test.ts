import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { addCalendarDays, computeExpectedSlots } from "./slot-oracle";

const MINUTE_MS = 60_000;
const RUN_COUNT = 200;

const DST_TRANSITIONS = [
  ["America/New_York", "2027-03-14"],
  ["America/New_York", "2027-11-07"],
  ["Australia/Sydney", "2027-04-04"],
  ["Australia/Sydney", "2027-10-03"],
  // A 30-minute transition.
  ["Australia/Lord_Howe", "2027-04-04"],
  ["Australia/Lord_Howe", "2027-10-03"],
  // A transition at midnight.
  ["America/Santiago", "2027-04-04"],
  ["America/Santiago", "2027-09-05"],
  // No transition, but a 30-minute UTC offset.
  ["Asia/Kolkata", "2027-03-14"],
] as const;

const createIntegerArbitrary = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const createQuarterHourArbitrary = (min: number, max: number) =>
  createIntegerArbitrary(min, max).map((count) => count * 15);

// Half of the windows start shortly after midnight, when DST transitions occur.
const windowArbitrary = fc
  .tuple(
    fc.oneof(createQuarterHourArbitrary(0, 95), createQuarterHourArbitrary(0, 13)),
    fc.oneof(createQuarterHourArbitrary(1, 96), createQuarterHourArbitrary(1, 16)),
  )
  .map(([startMinute, length]) => ({ startMinute, endMinute: startMinute + length }));
const hoursArbitrary = fc.array(windowArbitrary, { maxLength: 3 });
const weeklyHoursArbitrary = fc
  .array(hoursArbitrary, { minLength: 7, maxLength: 7 })
  .map((week) =>
    week.flatMap((day, index) => day.map((each) => ({ ...each, weekday: index + 1 }))),
  );

const rulesArbitrary = fc.record({
  durationMinutes: fc.constantFrom(15, 30, 50, 60, 180),
  stepMinutes: fc.constantFrom(15, 20, 30, 45, 60),
  bufferBeforeMinutes: fc.constantFrom(0, 10, 30),
  bufferAfterMinutes: fc.constantFrom(0, 15, 90),
  noticeMinutes: fc.constantFrom(0, 1, 120, 1440),
  horizonDays: createIntegerArbitrary(1, 8),
});

const queryArbitrary = fc.constantFrom(...DST_TRANSITIONS).chain(([zone, day]) => {
  const timeZone = fc.oneof(
    { weight: 3, arbitrary: fc.constant(zone) },
    { weight: 1, arbitrary: fc.constantFrom(...DST_TRANSITIONS.map(([other]) => other)) },
  );
  const date = (min: number, max: number) =>
    createIntegerArbitrary(min, max).map((days) => addCalendarDays(day, days));
  const instant = (minDays: number, maxDays: number) =>
    createQuarterHourArbitrary(minDays * 96, maxDays * 96).map(
      (minutes) => Date.parse(day) + minutes * MINUTE_MS,
    );
  const spans = fc.array(
    fc
      .tuple(instant(-2, 2), createQuarterHourArbitrary(0, 16))
      .map(([startsAt, length]) => ({ startsAt, endsAt: startsAt + length * MINUTE_MS })),
    { maxLength: 6 },
  );
  const schedule = fc.record({
    timeZone,
    weeklyHours: weeklyHoursArbitrary,
    overrides: fc.uniqueArray(fc.record({ date: date(-2, 2), hours: hoursArbitrary }), {
      maxLength: 2,
      selector: (override) => override.date,
    }),
    timeOff: spans,
    reserved: spans,
  });
  const schedules = fc
    .array(schedule, { minLength: 1, maxLength: 3 })
    .map((all) => all.map((each, index) => ({ ...each, providerId: `provider-${9 - index}` })));
  return fc.record({
    rules: rulesArbitrary,
    schedules,
    personReservations: spans,
    rooms: fc
      .array(spans, { maxLength: 2 })
      .map((all) => all.map((reserved, index) => ({ roomId: `room-${index}`, reserved }))),
    holidays: fc.array(date(-2, 2), { maxLength: 1 }),
    from: date(-1, 0),
    to: date(-1, 1),
    timeZone,
    now: instant(-4, 0),
  });
});

afterEach(() => {
  vi.unstubAllEnvs();
});

test.each([
  { processZone: "UTC", hourAtEpoch: 0, seed: 1 },
  { processZone: "America/Los_Angeles", hourAtEpoch: 16, seed: 2 },
  { processZone: "Australia/Sydney", hourAtEpoch: 10, seed: 3 },
  { processZone: "Asia/Kathmandu", hourAtEpoch: 5, seed: 4 },
])(
  "slots equal the oracle's in a process set to $processZone",
  async ({ processZone, hourAtEpoch, seed }) => {
    vi.stubEnv("TZ", processZone);
    expect(new Date(0).getHours()).toBe(hourAtEpoch);
    // An Intl formatter keeps the process time zone from when it was constructed.
    vi.resetModules();
    const { findSlots } = await import("@/lib/features/booking/availability/find-slots");

    let runsWithSlots = 0;
    await fc.assert(
      fc.property(queryArbitrary, (query) => {
        const expected = computeExpectedSlots(query);
        expect(findSlots(query)).toEqual(expected);
        if (expected.length > 0) runsWithSlots++;
      }),
      { seed, numRuns: RUN_COUNT },
    );
    // Guards against a generator that yields mostly empty results.
    expect(runsWithSlots).toBeGreaterThan(RUN_COUNT / 3);
  },
);

import * as fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { findNextContactTime } from "@/lib/features/outreach/policy/contact-hours";
import {
  inferCustomerTimeZones,
  US_TIME_ZONES,
} from "@/lib/features/outreach/policy/customer-time-zones";
import { evaluateOutreachPolicy } from "@/lib/features/outreach/policy/outreach-policy";
import { DAY_MINUTES, DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";

const US_BUSINESS = { country: "US", timeZone: "America/New_York" };
const createBiasedArbitrary = (usual, other) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 6 }, other);
const instantArbitrary = fc
  .nat(365 * DAY_MINUTES)
  .map((minute) => Date.UTC(2027, 0) + minute * MINUTE_MS);
const elapsedMsArbitrary = fc.oneof(
  fc.nat(14 * DAY_MS),
  fc.constantFrom(7 * DAY_MS, 7 * DAY_MS + 1),
);
const timeZonesArbitrary = fc.subarray(US_TIME_ZONES, { minLength: 1 });
const createContactHoursPredicate = (at) => (zone) => {
  const time = DateTime.fromMillis(at, { zone }).toFormat("HH:mm");
  return time >= "08:00" && time < "20:55";
};

test("a contact is allowed exactly when it breaks no rule", async () => {
  const seen = new Set();
  const inputArbitrary = fc.record({
    channel: fc.constantFrom("email", "call"),
    now: instantArbitrary,
    zones: timeZonesArbitrary,
    email: createBiasedArbitrary("jo@example.com", fc.constant(null)),
    phone: createBiasedArbitrary("+16175550101", fc.constant(null)),
    holds: createBiasedArbitrary(
      [],
      fc.subarray(["dispute", "hardship", "stop_contact", "attorney", "bankruptcy"]),
    ),
    isContactStopped: createBiasedArbitrary(false, fc.constant(true)),
    payment: createBiasedArbitrary(null, fc.constantFrom("unknown", "processing")),
    hasCallConsent: createBiasedArbitrary(true, fc.constant(false)),
    calledAgoMs: fc.array(elapsedMsArbitrary, { maxLength: 20, size: "max" }),
    spokeAgoMs: createBiasedArbitrary(null, elapsedMsArbitrary),
    callsPerWeek: fc.integer({ min: 1, max: 10 }),
  });
  const property = fc.property(
    inputArbitrary,
    ({ channel, now, calledAgoMs, spokeAgoMs, ...policyInput }) => {
      const calledAt = calledAgoMs.map((ms) => now - ms);
      const spokeAt = spokeAgoMs === null ? null : now - spokeAgoMs;
      const decision = evaluateOutreachPolicy(channel, { ...policyInput, calledAt, spokeAt }, now);
      seen.add(decision.error?.code ?? channel);

      const callCount = calledAgoMs.filter((ms) => ms <= 7 * DAY_MS).length + 1;
      const mayCall =
        policyInput.hasCallConsent &&
        callCount <= 7 &&
        callCount <= policyInput.callsPerWeek &&
        (spokeAgoMs ?? Infinity) > 7 * DAY_MS;
      const mayContact =
        !policyInput.holds.length &&
        !policyInput.isContactStopped &&
        !policyInput.payment &&
        policyInput.zones.every(createContactHoursPredicate(now));
      const to = channel === "email" ? policyInput.email : mayCall && policyInput.phone;
      expect(decision.data?.to).toBe((mayContact && to) || undefined);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 2000 });
  expect(seen.size, "both channels and all ten skip reasons").toBe(12);
});

test("any US zones share an hour within a day", async () => {
  const property = fc.property(timeZonesArbitrary, instantArbitrary, (some, now) => {
    const at = findNextContactTime(some, now);
    return at >= now && at < now + DAY_MS && some.every(createContactHoursPredicate(at));
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test.each([
  ["02139", null, ["America/New_York"]],
  ["02139", "+14155550101", ["America/New_York", "America/Los_Angeles"]],
  ["32456", "+18505550101", ["America/New_York", "America/Chicago"]],
  ["09012", null, US_TIME_ZONES],
  ["02139", "+18005550101", US_TIME_ZONES],
  ["02139", "+442079460000", US_TIME_ZONES],
])("%s and %s map to every possible time zone", (zip, phone, expected) => {
  expect(inferCustomerTimeZones({ zip, phone }, US_BUSINESS).sort()).toEqual(expected.toSorted());
});

import { expect, test } from "vitest";
import { coerceFormValue } from "@/app/_server/parse-form";
import { POST as bookRoute } from "@/app/api/staff/appointments/route";

const STARTS_AT = "2027-03-02T15:00:00.000Z";
const REQUIRED_FIELDS = { serviceId: "s", personId: "p", startsAt: STARTS_AT, nonce: "n" };

const parseBookingInput = (fields) =>
  coerceFormValue(bookRoute.about.input).parse({ ...REQUIRED_FIELDS, ...fields });

// The idempotency key is a hash of this JSON, so the order of its keys must not change.
test.for([
  [
    "a form",
    { durationMinutes: "30", priceMinor: "0", providerId: "", overbooks: "", notes: " ", next: "" },
  ],
  ["a JSON body", { durationMinutes: 30, priceMinor: 0 }],
])("%s with blank optional fields is parsed to the same input", ([, fields]) => {
  expect(JSON.stringify(parseBookingInput(fields))).toBe(
    `{"nonce":"n","providerId":null,"startsAt":${Date.parse(STARTS_AT)},"durationMinutes":30,"overbooks":[],"personId":"p","serviceId":"s","priceMinor":0}`,
  );
});

test("overbooks is split into references, and next must be a local path", () => {
  const fields = { durationMinutes: "30", priceMinor: "0", overbooks: "APT-1 APT-2" };
  expect(parseBookingInput({ ...fields, next: "/staff" })).toMatchObject({
    overbooks: ["APT-1", "APT-2"],
    next: "/staff",
  });
  expect(parseBookingInput({ ...fields, next: "//example.com" }).next).toBe("/");
});

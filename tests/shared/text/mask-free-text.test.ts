import * as fc from "fast-check";
import { expect, test } from "vitest";
import { maskFreeText } from "@/lib/shared/text/mask-free-text";

test.for([
  ["4321-02139", "[hidden]"],
  ["mine is 02139-4321.", "mine is [hidden]."],
  ["Lee,4321", "Lee,[hidden]"],
  ["acct:4321", "acct:[hidden]"],
  ["x-4321", "x-[hidden]"],
])("masks %s as %s", ([text, expected]) => {
  expect(maskFreeText(text)).toBe(expected);
});

test("no digit of an account suffix and a ZIP code survives, whatever joins them", async () => {
  const separator = fc.constantFrom("-", "/", ",", ".", ":", "–", " - ", ", ", "_");
  const answers = [fc.stringMatching(/^\d{4}$/), fc.stringMatching(/^\d{5}$/)] as const;
  await fc.assert(
    fc.property(...answers, separator, fc.boolean(), (last4, zip, joiner, isZipFirst) => {
      // On its own, such a suffix is indistinguishable from a year.
      fc.pre(!/^20[2-9]/.test(last4));
      const text = (isZipFirst ? [zip, last4] : [last4, zip]).join(joiner);
      expect(maskFreeText(`it is ${text}`)).not.toMatch(/\d/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.for([
  "call 617-555-0100, 555-0100, (617) 555 0100 or 1.617.555.0100",
  "on 2027-03-15 at 10:30, or 3/15/2027, or in 2028",
  "I paid $1200, then 1240.50 and $1,240.50",
  "about APT-2345BCDF",
])("keeps %s", (text) => {
  expect(maskFreeText(text)).toBe(text);
});

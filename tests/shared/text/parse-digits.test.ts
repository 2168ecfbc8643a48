import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseLast4, parseSpokenDigits, parseZipCode } from "@/lib/shared/text/parse-digits";

test.for([
  ["4 3 2 1", "4321"],
  ["43-21.", "4321"],
  [4321, "4321"],
  [42, "0042"],
  ["forty-three twenty-one", "4321"],
  ["four thousand three hundred and twenty-one", "4321"],
  ["forty-three hundred", "4300"],
  ["twenty oh one", "2001"],
  ["um, it's double five one two", "5512"],
  ["００１０４３２１", "4321"],
  ["432", null],
  ["four three to one", null],
  ["one thousand two thousand", null],
  ["one thousand twelve hundred", null],
  [43.21, null],
  [-4321, null],
])("the last four of %j are %j", ([given, digits]) => {
  expect(parseLast4(given)).toBe(digits);
});

test.for([
  ["oh two one three nine", "02139"],
  [2139, "02139"],
  ["2139", "02139"],
  ["02139-4307", "02139"],
  [21394307, "02139"],
  ["ten thousand one", "10001"],
  ["021394", null],
  ["", null],
])("the ZIP code in %j is %j", ([given, digits]) => {
  expect(parseZipCode(given)).toBe(digits);
});

const ONES = "zero one two three four five six seven eight nine".split(" ");
const TEENS =
  "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

function formatSpokenDigitPair([tens, ones]) {
  if (tens === 0) return `oh ${ONES[ones]}`;
  return tens === 1 ? TEENS[ones] : TENS[tens - 2] + (ones ? `-${ONES[ones]}` : "");
}

const assertProperty = (...property) =>
  fc.assert(fc.property(...property), { seed: 1, numRuns: 1000 });
const digitArbitrary = fc.nat(9);

test("digits are read in any mix of figures, words and separators", async () => {
  const spokenDigitArbitrary = fc.tuple(
    digitArbitrary,
    fc.boolean(),
    fc.constantFrom(" ", "-", ", ", ". ", " um "),
  );
  await assertProperty(fc.array(spokenDigitArbitrary, { minLength: 1 }), (parts) => {
    const spoken = parts.map(([value, isWord, gap]) => (isWord ? ONES[value] : value) + gap);
    expect(parseSpokenDigits(spoken.join("").toUpperCase())).toBe(
      parts.map(([value]) => value).join(""),
    );
  });
});

test("digits are read in pairs", async () => {
  await assertProperty(
    fc.array(fc.tuple(digitArbitrary, digitArbitrary), { minLength: 1 }),
    (pairs) => {
      expect(parseSpokenDigits(pairs.map(formatSpokenDigitPair).join(" "))).toBe(
        pairs.flat().join(""),
      );
    },
  );
});

test("anything at all gives digits of the right length, or nothing", async () => {
  const word = fc.constantFrom(
    ...ONES,
    ...TEENS,
    ...TENS,
    "hundred",
    "thousand",
    "double",
    "7",
    "constructor",
  );
  const words = fc.array(word).map((all) => all.join(" "));
  await assertProperty(
    fc.oneof(words, fc.string({ unit: "binary" }), fc.double(), fc.maxSafeInteger()),
    (given) => {
      expect(String(parseLast4(given))).toMatch(/^(\d{4}|null)$/);
      expect(String(parseZipCode(given))).toMatch(/^(\d{5}|null)$/);
    },
  );
});

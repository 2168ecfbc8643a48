import { expect, test } from "vitest";
import { CellParseError } from "@/lib/features/imports/cells/import-field";
import { parseAmountCell } from "@/lib/features/imports/cells/parse-amount";
import { formatMoney, parseMoney } from "@/lib/shared/money/money";

const parseCell = (text: string, currency: string) =>
  parseAmountCell(text, { currency, country: "US", today: "2027-03-01", decimal: "point" });

test.for([
  ["€450", "USD"],
  ["£ 450", "USD"],
  ["¢450", "USD"],
  ["$450", "EUR"],
  ["US$450", "CAD"],
  ["CA$450", "USD"],
  ["$450€", "USD"],
  ["$450 CAD", "USD"],
  ["EUR 450", "USD"],
])("%s is not an amount in %s, typed or imported", ([text, currency]) => {
  expect(parseMoney(text, currency)).toBeNull();
  expect(parseCell(text, currency)).toBeInstanceOf(CellParseError);
});

test.for([
  ["$450", "USD"],
  ["US$ 450", "USD"],
  ["$450", "CAD"],
  ["CA$450", "CAD"],
  ["€450", "EUR"],
  ["R$450", "BRL"],
])("%s is 450 in %s, typed or imported", ([text, currency]) => {
  expect([parseMoney(text, currency), parseCell(text, currency)]).toEqual([450_00, 450_00]);
});

test("an import parses what formatMoney writes, in every currency", () => {
  for (const currency of Intl.supportedValuesOf("currency")) {
    expect([currency, parseCell(formatMoney(-45_000, currency), currency)]).toEqual([
      currency,
      -45_000,
    ]);
  }
});

import { stripCurrencySymbols } from "@/lib/shared/money/currency-symbols";
import { formatMoney, MAX_AMOUNT_MINOR, parseMoney } from "@/lib/shared/money/money";
import { AmbiguousCellError, CellParseError, type CellFormats } from "./import-field";

type DecimalSeparator = NonNullable<CellFormats["decimal"]>;

const AMOUNT_PATTERNS: Record<DecimalSeparator, RegExp> = {
  point: /^(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?$/,
  comma: /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?$/,
};

/** A credit is written -5, 5-, (5) or 5 CR. */
const NEGATIVE_PATTERN = /^[-−–](.+)$|^\((.+)\)$|^(.+?)(?:-|CR)$/i;

function splitAmountSign(text: string, currency: string): { digits: string; sign: number } {
  const stripped = stripCurrencySymbols(text, currency)
    .replace(/[\s'’]/g, "")
    .replace(/^\+/, "");
  const negative = NEGATIVE_PATTERN.exec(stripped);
  const digits = negative?.[1] ?? negative?.[2] ?? negative?.[3] ?? stripped;
  return { digits, sign: negative ? -1 : 1 };
}

/** Returns "either" for 1,234 or 1.234, and null if `text` has no separator. */
export function detectDecimalSeparator(
  text: string,
  currency: string,
): DecimalSeparator | "either" | null {
  const { digits } = splitAmountSign(text, currency);
  const [isPoint, isComma] = [
    AMOUNT_PATTERNS.point.test(digits),
    AMOUNT_PATTERNS.comma.test(digits),
  ];
  if (isPoint !== isComma) return isPoint ? "point" : "comma";
  if (!isPoint || !/[.,]/.test(digits)) return null;
  return text.includes("$") && digits.includes(",") ? "point" : "either";
}

/** Returns exact minor units. A fraction of a minor unit is an error, and is never rounded. */
export function parseAmountCell(
  text: string,
  { currency, decimal }: CellFormats,
): number | CellParseError {
  const detected = detectDecimalSeparator(text, currency);
  const separator = detected === "either" ? decimal : detected;
  if (separator === undefined) {
    return new AmbiguousCellError("could have a thousands separator or a decimal mark", "decimal", [
      { value: "point", label: "A point comes before the cents, as in 1,240.50" },
      { value: "comma", label: "A comma comes before the cents, as in 1.240,50" },
    ]);
  }
  const amount = splitAmountSign(text, currency);
  if (/\p{Sc}/u.test(stripCurrencySymbols(text, currency)))
    return new CellParseError(`is not in ${currency}`);
  const normalized = /^\d([.,]\d+)?E[-+]?\d+$/.test(amount.digits)
    ? Number(amount.digits.replace(",", "."))
    : separator === "comma"
      ? amount.digits.replaceAll(".", "").replace(",", ".")
      : amount.digits;
  // Accounting formats show zero as a dash.
  const amountMinor =
    normalized === "-" && /\p{Sc}/u.test(text) ? 0 : parseMoney(normalized, currency);
  if (amountMinor !== null) return amountMinor && amount.sign * amountMinor;
  const [example, maxAmount] = [1240_50, MAX_AMOUNT_MINOR].map((each) =>
    formatMoney(each, currency),
  );
  return new CellParseError(`is not an amount such as ${example ?? ""}, up to ${maxAmount ?? ""}`);
}

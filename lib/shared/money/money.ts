import { isSymbolOfCurrency } from "./currency-symbols";

const formattersByCurrency = new Map<string, Intl.NumberFormat>();

function getCurrencyFormatter(currency: string): Intl.NumberFormat {
  return formattersByCurrency.getOrInsertComputed(
    currency,
    () => new Intl.NumberFormat("en-US", { style: "currency", currency }),
  );
}

const scalesByCurrency = new Map<string, number>();

/** 100 for dollars, 1 for yen, 1,000 for dinars. */
export function getMinorUnitScale(currency: string): number {
  // Cached, because `resolvedOptions` dominates the cost of `parseMoney`.
  return scalesByCurrency.getOrInsertComputed(
    currency,
    () => 10 ** (getCurrencyFormatter(currency).resolvedOptions().maximumFractionDigits ?? 2),
  );
}

export function formatMoney(amountMinor: number, currency: string): string {
  return getCurrencyFormatter(currency).format(amountMinor / getMinorUnitScale(currency));
}

/** For interfaces that use the major unit: 124050 cents is 1240.5. */
export function toMajorUnits(amountMinor: number, currency: string): number {
  return amountMinor / getMinorUnitScale(currency);
}

/** The maximum single amount, which keeps every sum within a 32-bit column. */
export const MAX_AMOUNT_MINOR = 999_999_99;

/**
 * Parses 450, "450.5" or "$1,240.50" into minor units. Returns null if `input` is negative, too
 * large, in another currency, or has more decimals than `currency`.
 */
export function parseMoney(input: string | number, currency: string): number | null {
  const trimmed = String(input).trim();
  const symbol = /^[a-z]{0,3}\p{Sc}/iu.exec(trimmed)?.[0] ?? "";
  if (symbol && !isSymbolOfCurrency(symbol, currency)) return null;
  const text = trimmed.slice(symbol.length).trimStart();
  if (!/^(\d+|\d{1,3}(,\d{3})+)(\.\d*)?$|^\.\d+$/.test(text)) return null;
  const exact = Number(text.replaceAll(",", "")) * getMinorUnitScale(currency);
  const amountMinor = Math.round(exact);
  return Math.abs(exact - amountMinor) < 1e-4 && amountMinor <= MAX_AMOUNT_MINOR
    ? amountMinor
    : null;
}

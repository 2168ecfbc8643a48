const symbolsByCurrency = new Map<string, string[]>();

function formatSymbol(currency: string, currencyDisplay: "symbol" | "narrowSymbol"): string {
  const format = new Intl.NumberFormat("en-US", { style: "currency", currency, currencyDisplay });
  return format.formatToParts(0).find(({ type }) => type === "currency")?.value ?? currency;
}

/** The symbols and the code of `currency`, in upper case and longest first: CA$, CAD, $. */
function getCurrencySymbols(currency: string): string[] {
  return symbolsByCurrency.getOrInsertComputed(currency, () => {
    const narrow = formatSymbol(currency, "narrowSymbol");
    const sign = /\p{Sc}/u.exec(narrow)?.[0];
    const signs = sign ? [sign, currency.slice(0, 2) + sign] : [];
    return [currency, formatSymbol(currency, "symbol"), narrow, ...signs]
      .map((symbol) => symbol.normalize("NFKC").toUpperCase())
      .toSorted((left, right) => right.length - left.length);
  });
}

/** `text` in upper case, without the symbols and the code of `currency`. Other currencies' remain. */
export function stripCurrencySymbols(text: string, currency: string): string {
  return getCurrencySymbols(currency).reduce(
    (rest, symbol) => rest.replace(symbol, ""),
    text.normalize("NFKC").toUpperCase(),
  );
}

export function isSymbolOfCurrency(symbol: string, currency: string): boolean {
  return getCurrencySymbols(currency).includes(symbol.normalize("NFKC").toUpperCase());
}

const MASKED_NAMES = /(?:,? (?:and|an?|the|my|with|for))* (?:appointments?|provider|them)\b,?/g;
const ORDINAL_SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = {
  one: "st",
  two: "nd",
  few: "rd",
};
const ordinalRules = new Intl.PluralRules("en-US", { type: "ordinal" });

/** Elides the masked names in canonical `text`, and restores its ordinal suffixes, for display. */
export function formatQuotedText(text: string): string {
  return text
    .replace(MASKED_NAMES, " …")
    .replace(/(?: …)+/g, " …")
    .replace(
      /\b(\d+)th\b/g,
      (_, digits: string) =>
        digits + (ORDINAL_SUFFIXES[ordinalRules.select(Number(digits))] ?? "th"),
    );
}

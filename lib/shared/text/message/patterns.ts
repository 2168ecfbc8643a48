/** Matches any of `phrases` at word boundaries. */
export function compileAlternation(...phrases: RegExp[]): RegExp {
  return new RegExp(`\\b(?:${phrases.map(({ source }) => source).join("|")})\\b`);
}

/** A template tag that builds a global pattern from other patterns. */
export function compilePattern(text: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(text, ...parts.map(({ source }) => `(?:${source})`)), "g");
}

/** Replaces parsed text, so that no later parser matches it again. */
export const CONSUMED_PLACEHOLDER = " _ ";

/** Covers the longest negation prefix. */
const LOOKBEHIND_CHARS = 40;

/** Whether `phrase` occurs without `negation` immediately before it. `negation` must end in `$`. */
export function hasNonNegatedMatch(text: string, phrase: RegExp, negation: RegExp): boolean {
  return (
    phrase.test(text) &&
    [...text.matchAll(new RegExp(phrase, "g"))].some(
      ({ index }) => !negation.test(text.slice(Math.max(0, index - LOOKBEHIND_CHARS), index)),
    )
  );
}

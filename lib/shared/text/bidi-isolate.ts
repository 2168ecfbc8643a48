/** The blocks of the right-to-left scripts, and the controls that set a direction. */
const RTL_OR_BIDI_CONTROL_PATTERN =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * Isolates a right-to-left `name`, which would otherwise reorder adjacent digits and punctuation.
 * U+200E keeps the sentence left-to-right; U+2068 and U+2069 are the plain-text form of `<bdi>`.
 */
export function wrapBidiIsolate(name = ""): string {
  return RTL_OR_BIDI_CONTROL_PATTERN.test(name) ? `\u200e\u2068${name}\u2069` : name;
}

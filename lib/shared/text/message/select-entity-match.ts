import { CONSUMED_PLACEHOLDER } from "./patterns";

/** A parsed value and its offsets in the message. */
export interface EntityMatch<Value> {
  value: Value;
  start: number;
  end: number;
  /** A higher weight takes precedence, as "3 pm" does over "I have lunch at 1". */
  weight: number;
}

/** The context examined around a match, which bounds the cost of a long message. */
const CONTEXT_CHARS = 48;

const NEGATION_PREFIX =
  /\b(?:not|instead of|rather than|except|other than|cant|wont be|dont want|busy|unavailable)(?: (?:do|make|it|come|go|in|be|free|available|able|to|on|at|for|the|this|my|_))* $/;
const NEGATION_SUFFIX =
  /^ (?:_ )?(?:(?:doesnt|wont|no longer) (?:work|suit|do)|is (?:no good|bad|too|not)|isnt)/;
/** In "from Friday to Monday" and "move my Friday visit to Monday", the second value applies. */
const REPLACEMENT_SEPARATOR = /^ (?:\w+ ){0,4}to (?:the |next )?$/;
/** In "Monday or Tuesday" and "between 2 and 4", the first value applies. */
const ALTERNATIVE_SEPARATOR = /^,? ?(?:or|and|-|until|till|through) ?(?:on |at |the |maybe )*$/;
const CORRECTION = /\b(?:no|actually|sorry|i meant?|make (?:it|that)|wait)\b/;

function isNegated(text: string, { start, end }: EntityMatch<unknown>): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARS), start);
  if (/\bwhy not $/.test(before)) return false;
  return NEGATION_PREFIX.test(before) || NEGATION_SUFFIX.test(text.slice(end, end + CONTEXT_CHARS));
}

/** Returns the last match that is not negated, of lower weight, or an alternative to an earlier one. */
export function selectEntityMatch<Value>(
  text: string,
  matches: EntityMatch<Value>[],
): EntityMatch<Value> | undefined {
  let selected: EntityMatch<Value> | undefined;
  let previousEnd = 0;
  for (const match of matches.filter((each) => !isNegated(text, each))) {
    const between = text.slice(previousEnd, match.start);
    const isReplacement =
      REPLACEMENT_SEPARATOR.test(between) || CORRECTION.test(between.slice(-CONTEXT_CHARS));
    if (
      !selected ||
      isReplacement ||
      (match.weight >= selected.weight && !ALTERNATIVE_SEPARATOR.test(between))
    ) {
      selected = match;
    }
    previousEnd = match.end;
  }
  return selected;
}

/** Removes `matches`, which must be sorted and disjoint, from `text`. */
export function stripEntityMatches(
  text: string,
  matches: { start: number; end: number }[],
): string {
  const segments = matches.map(({ start }, index) =>
    text.slice(matches[index - 1]?.end ?? 0, start),
  );
  return [...segments, text.slice(matches.at(-1)?.end ?? 0)]
    .join(CONSUMED_PLACEHOLDER)
    .replace(/ +/g, " ");
}

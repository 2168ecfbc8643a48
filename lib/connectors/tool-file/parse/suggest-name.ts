import { closest, distance } from "fastest-levenshtein";

/** Returns a "Did you mean" suffix if one of `names` is similar to the input, or else "". */
export function formatNameSuggestion(input: string, names: string[]): string {
  if (names.length === 0) return "";
  const lowered = input.toLowerCase();
  const nearest = closest(lowered, names);
  const isClose = distance(lowered, nearest) <= Math.ceil(input.length / 3);
  const name = isClose ? nearest : names.find((each) => each.startsWith(`${lowered}_`));
  return name === undefined ? "" : ` Did you mean "${name}"?`;
}

import { distance } from "fastest-levenshtein";

const collapseDoubles = (word: string): string => word.replace(/(.)\1+/g, "$1");

/** Approximates pronunciation: the first letter and the consonant sounds. */
function toPhoneticKey(word: string): string {
  const sounds = word
    .replace(/ph/g, "f")
    .replace(/c(?=[eiy])|z/g, "s")
    .replace(/c[hk]?|q/g, "k")
    .replace(/dn/g, "n")
    .replace(/(?<!^)[aeiouyh]/g, "");
  return collapseDoubles(sounds);
}

function isTransposition(typed: string, target: string): boolean {
  let index = 0;
  while (index < typed.length && typed[index] === target[index]) index += 1;
  const swapped = typed.charAt(index + 1) + typed.charAt(index);
  return typed.slice(0, index) + swapped + typed.slice(index + 2) === target;
}

/** The cost of a transposed or doubled letter. Any other edit costs at least 1. */
export const MINOR_EDIT_COST = 0.5;

/** The cost of correcting `typed` to `target`, or `Infinity` if it is too high for their length. */
export function getEditCost(typed: string, target: string): number {
  if (Math.abs(typed.length - target.length) > 3) return Infinity;
  const editCount = distance(typed, target);
  if (editCount > 3) return Infinity;
  if (isTransposition(typed, target) || collapseDoubles(typed) === collapseDoubles(target))
    return MINOR_EDIT_COST;
  if (!typed.startsWith(target.charAt(0)) && target.length < 7) return Infinity;
  if (editCount === 1) return Math.max(typed.length, target.length) >= 4 ? 1 : Infinity;
  if (target.length < 6 || typed.length < 5) return Infinity;
  const isPhoneticMatch = toPhoneticKey(typed) === toPhoneticKey(target);
  if (isPhoneticMatch && (editCount === 2 || target.length >= 8)) return 1.5;
  return editCount === 2 && target.length >= 8 ? 2 : Infinity;
}

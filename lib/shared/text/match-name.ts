/** Latin letters that Unicode does not split into a base and an accent. */
const ASCII_TRANSLITERATIONS: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
};

/** Matches a word that is a generational suffix. */
export const GENERATION_PATTERN = /^(?:jn?r|sn?r|ii|iii|iv)\.?$/i;

/** The words of a name, without case, accents or punctuation. */
export function tokenizeName(text: string): string[] {
  return (
    text
      .normalize("NFKD")
      // Only Latin accents: in other scripts a combining mark can distinguish two names.
      .replace(/[\u0300-\u036f'’]/g, "")
      .toLowerCase()
      .replace(/[^ -~]/g, (letter) => ASCII_TRANSLITERATIONS[letter] ?? letter)
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

export function isSameName(left: string, right: string): boolean {
  return tokenizeName(left).join("") === tokenizeName(right).join("");
}

/** Whether each word of `query` starts a word of `text`, as "rivera" does in "Dr. Rivera". */
export function hasWordPrefixes(text: string, query: string): boolean {
  const words = tokenizeName(text);
  const parts = tokenizeName(query);
  // Only an empty query matches everything: "???" matches nothing.
  if (parts.length === 0) return query.trim() === "";
  return parts.every((part) => words.some((word) => word.startsWith(part)));
}

/** Returns exact matches of `query` by id or name or, with none, the word-prefix matches. */
export function filterByNameOrId<T extends { id: string; name: string }>(
  records: T[],
  query: string,
): T[] {
  const exact = records.filter(({ id, name }) => id === query || isSameName(name, query));
  return exact.length > 0 ? exact : records.filter(({ name }) => hasWordPrefixes(name, query));
}

/** "Ana", "Ana or Ben", "Ana, Ben, or Cy". */
export function formatDisjunction(names: string[]): string {
  return new Intl.ListFormat("en-US", { type: "disjunction" }).format(names);
}

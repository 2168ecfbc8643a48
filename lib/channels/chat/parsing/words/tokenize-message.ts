import { tokenizeName } from "@/lib/shared/text/match-name";

export interface Token {
  /** The spaces and punctuation before the token. */
  prefix: string;
  typed: string;
  /** The corrected spelling, in lower case and without accents or apostrophes. */
  word: string;
  /** Spelling correction found several equally near words. */
  isAmbiguous?: boolean;
}

const MAX_CHARACTERS = 2000;
/** Addresses and references are single tokens, so that no part of one is corrected or matched. */
const TOKEN =
  /(?<!\S)[^\s@]{1,64}@[a-z]\S*\.\S+|https?:\S+|\b[a-z]{3}-(?=[a-z]{0,7}\d|[^\Waeiou]{8})[a-z\d]{8}\b|[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)*|&/giu;

/** The last token is empty, and holds the final punctuation as its `prefix`. */
export function tokenizeMessage(message: string): Token[] {
  const text = message.slice(0, MAX_CHARACTERS);
  let previousEnd = 0;
  const tokens = [...text.matchAll(TOKEN)].map(({ 0: typed, index }) => {
    const prefix = text.slice(previousEnd, index);
    previousEnd = index + typed.length;
    const [word = typed, ...others] = tokenizeName(typed);
    return { prefix, typed, word: others.length > 0 ? typed.toLowerCase() : word };
  });
  return [...tokens, { prefix: text.slice(previousEnd), typed: "", word: "" }];
}

export function joinTokens(tokens: Token[], field: "typed" | "word"): string {
  return tokens
    .map((token) => token.prefix + token[field])
    .join("")
    .replace(/^[\s,.;!?]+/, "")
    .trim();
}

/** True for "Ava", but not for "AVA". */
export const isCapitalized = ({ typed }: Token): boolean => /^\p{Lu}.*\p{Ll}/u.test(typed);

/** Whether no punctuation separates `token` from the previous one. */
export const isAdjacent = (token: Token | undefined): token is Token =>
  token !== undefined && token.word !== "" && /^[\s/-]*$/.test(token.prefix);

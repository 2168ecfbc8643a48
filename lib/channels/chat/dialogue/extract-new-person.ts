import { isSameName } from "@/lib/shared/text/match-name";
import { compileAlternation } from "@/lib/shared/text/message/patterns";

const NAME_INTRODUCTION =
  /^(?:.*\b(?:name(?:['’]?s| is)|named|called|it['’]?s(?: for)?|it is(?: for)?|s?he(?:['’]s| is)|for|some(?:one|body) (?:new|else),?)) /i;
const COURTESY_SUFFIX = /(?:[ ,]+(?:please|pls|plz|thanks|thank you|thx))*[.! ]*$/i;
const NAME_WORDS = /^\p{L}[\p{L}\p{M}'’.-]*(?: \p{L}[\p{L}\p{M}'’.-]*){0,3}$/u;
/** Closed-class words, which mark the text as a sentence. */
const FUNCTION_WORD = compileAlternation(
  /on|at|in|to|for|with|and|or|but|if|as|by|of|the|my|me|our|your|his|her|their|is|are|was|has|have|can|did|does/,
  /who|what|why|how|when|where|which|she|i|im|it|we|you|they|this|that|not|no|dont|yes|ok|okay|sure|idk|hm+|u[hm]+|huh|wait|sorry|some\w+|any\w+/,
);

function capitalizeWord(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * Parses the answer to a question that asked for a name. `firstName` is prepended to an answer that
 * is only a last name. Returns undefined if `text` is not a name.
 */
export function extractNewPersonName(text: string, firstName?: string): string | undefined {
  const name = text
    .trim()
    .replace(/\s+/g, " ")
    .replace(NAME_INTRODUCTION, "")
    .replace(COURTESY_SUFFIX, "");
  if (!NAME_WORDS.test(name) || FUNCTION_WORD.test(name.toLowerCase().replace(/['’]/g, "")))
    return undefined;
  const words = name.split(" ").map(capitalizeWord);
  const isLastName = firstName !== undefined && words.length === 1 && !isSameName(name, firstName);
  return [...(isLastName ? [firstName] : []), ...words].join(" ");
}

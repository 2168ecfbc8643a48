import type { Tool } from "@/lib/runtime/tools/tool";
import { tokenizeName } from "@/lib/shared/text/match-name";

/** Words too common in names and labels to identify one. */
const STOP_WORDS = new Set(
  "a an and at by dr doctor for in is mr mrs ms my of on one the to with am pm".split(" "),
);

/** Removes a plural "s", so that "cleanings" matches "Cleaning". */
function listWordStems(text: string): string[] {
  return tokenizeName(text).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));
}

export function containsPhrase(message: string, phrase: string): boolean {
  const [words, phraseWords] = [listWordStems(message), listWordStems(phrase)];
  const joinedPhrase = phraseWords.join("");
  const joinWords = (from: number, count: number): string =>
    words.slice(from, from + count).join("");
  const counts = Array.from({ length: phraseWords.length + 1 }, (_, index) => index + 1);
  return (
    joinedPhrase !== "" &&
    words.some((_word, from) => counts.some((count) => joinWords(from, count) === joinedPhrase))
  );
}

/** "Not Rivera, Chen" and "Chen instead of Rivera" both mean Chen. */
function stripNegatedNames(message: string): string {
  return message.replace(
    /\b(not|instead of|rather than)\s+((with|an?|the|dr\.?|doctor)\s+)*[\p{L}-]+/giu,
    " ",
  );
}

/** Returns the only item that `message` matches, by its full name or by a word unique to it. */
export function findUniqueMatch<Item>(
  message: string,
  items: Item[],
  getName: (item: Item) => string,
): Item | undefined {
  const text = stripNegatedNames(message);
  const fullMatches = items.filter((item) => containsPhrase(text, getName(item)));
  if (fullMatches.length === 1) return fullMatches[0];

  const messageWords = new Set(listWordStems(text));
  const words = items.map(
    (item) => new Set(listWordStems(getName(item)).filter((word) => !STOP_WORDS.has(word))),
  );
  const isUniqueWord = (word: string): boolean =>
    words.filter((each) => each.has(word)).length === 1;
  const wordMatches = items.filter((_item, index) =>
    [...(words[index] ?? [])].some(
      (word) => messageWords.has(word) && isUniqueWord(word) && !/^\d/.test(word),
    ),
  );
  return wordMatches.length === 1 ? wordMatches[0] : undefined;
}

/** Returns the tool with the unique best score of at least 1: phrase length plus keyword weights. */
export function findToolByHints(message: string, tools: Tool[]): Tool | undefined {
  const scored = tools.map((tool) => {
    const phrases = [tool.title, ...(tool.hints?.phrases ?? [])].filter((phrase) =>
      containsPhrase(message, phrase),
    );
    const weights = Object.entries(tool.hints?.keywords ?? {}).filter(([word]) =>
      containsPhrase(message, word),
    );
    const longest = Math.max(0, ...phrases.map((phrase) => tokenizeName(phrase).length));
    return { tool, score: longest + weights.reduce((sum, [, weight]) => sum + weight, 0) };
  });
  const [best, second] = scored
    .filter(({ score }) => score >= 1)
    .sort((one, other) => other.score - one.score);
  return best && best.score !== second?.score ? best.tool : undefined;
}

import { tokenizeName } from "@/lib/shared/text/match-name";
import type { NamedRecord } from "../chat-request";
import { isAdjacent, type Token } from "../words/tokenize-message";
import { createWordSet, isGrammarWord, toSingular } from "../words/word-classes";
import type { NameMention } from "./name-mention";
import { SERVICE_SYNONYMS } from "./service-synonyms";

/** Words of a service's name that are also verbs, so they need an article: "a check", "a cut". */
const VERB_HOMONYMS = createWordSet(
  "check checked follow following cut clean fill set review plan test return",
);
const ARTICLES = createWordSet("a an my the her his quick regular teeth dental hair");
const MAX_NAME_TOKENS = 8;

const toStem = (word: string): string =>
  toSingular(word).replace(/(?<=\p{L}{4})(?:ing|ed|ation)$/u, "");

export interface IndexedService {
  id: string;
  /** The name's stems, without spaces. */
  key: string;
  stems: string[];
}

export function indexServices(services: NamedRecord[]): IndexedService[] {
  return services.map(({ id, name }) => {
    const stems = tokenizeName(name.replaceAll("&", " and ")).map(toStem);
    return { id, key: stems.join(""), stems };
  });
}

/** Matches a service at `start` by its full name, by words of its name, or by a synonym. */
export function matchService(
  tokens: Token[],
  start: number,
  services: IndexedService[],
): NameMention | undefined {
  const words = tokens.slice(start, start + MAX_NAME_TOKENS).map(({ word }) => word);
  const stems = words.filter(Boolean).map(toStem);
  const [first = ""] = words;
  const createMention = (matches: IndexedService[], tokenCount: number): NameMention => ({
    kind: "service",
    start,
    end: start + tokenCount,
    ids: matches.map(({ id }) => id),
  });
  const isVerb =
    /^check(?:s|ing)$/.test(first) ||
    (VERB_HOMONYMS.has(first) && !ARTICLES.has(tokens[start - 1]?.word ?? ""));
  const isOnlyWord = tokens.length === 2;

  for (let count = stems.length; count > (isVerb && !isOnlyWord ? 1 : 0); count -= 1) {
    const key = stems.slice(0, count).join("");
    const matches = services.filter((service) => service.key === key);
    if (matches.length > 0) return createMention(matches, count);
  }

  const pair = isAdjacent(tokens[start + 1]) ? stems.slice(0, 2).join("") : "";
  const findSynonyms = (stem = ""): string[] | undefined =>
    SYNONYM_STEMS.find((group) => group.includes(stem));
  const pairSynonyms = findSynonyms(pair);
  if (!pairSynonyms && ((isVerb && !isOnlyWord) || isGrammarWord(first))) return undefined;

  // Each further word narrows the matches: "massage" is two services, and "deep tissue" is one.
  let [matches, count] = [services, 0];
  for (const stem of stems) {
    const narrowed = matches.filter((service) => service.stems.includes(stem));
    if (narrowed.length === 0 || (count > 0 && !isAdjacent(tokens[start + count]))) break;
    [matches, count] = [narrowed, count + 1];
  }
  if (count > 0) return createMention(matches, count);

  const synonyms = pairSynonyms ?? findSynonyms(stems[0]);
  if (!synonyms) return undefined;
  return createMention(
    services.filter(({ key, stems: nameStems }) =>
      synonyms.some((stem) => nameStems.includes(stem) || (stem.length > 5 && key.includes(stem))),
    ),
    pairSynonyms ? 2 : 1,
  );
}

const SYNONYM_STEMS = SERVICE_SYNONYMS.map((group) => group.map(toStem));

import { tokenizeName } from "@/lib/shared/text/match-name";
import type { ChatVocabulary, NamedRecord } from "../chat-request";
import { SERVICE_SYNONYMS } from "../names/service-synonyms";
import { getEditCost, MINOR_EDIT_COST } from "./edit-cost";
import { isEnglishWord } from "./english-words";
import { isAdjacent, isCapitalized, type Token } from "./tokenize-message";
import * as classes from "./word-classes";

const SHORT_FORMS = new Map(
  Object.entries({
    please: "pls plz plse pleez",
    thanks: "thx thnx thanx thks tnx ty tysm",
    good: "gud",
    you: "u",
    your: "ur",
    are: "r",
    and: "&",
    tomorrow: "tmr tmrw tmw tmro tomo tomoz 2moro 2morrow 2mrw",
    today: "2day tdy",
    tonight: "tonite 2nite",
    next: "nxt",
    different: "diff",
    through: "thru",
    week: "wk",
    weeks: "wks",
    weekend: "wknd",
    hour: "hr",
    hours: "hrs",
    afternoon: "arvo aftn",
    before: "b4",
    about: "abt",
    because: "cuz coz cos bc",
    though: "tho",
    what: "wat wut",
    when: "wen",
    someone: "some1 sum1",
    anyone: "any1 ne1",
    something: "smth sth",
    appointment: "appt apt apmt",
    appointments: "appts apts",
    reschedule: "resched resch",
    cancel: "cxl canx",
    available: "avail",
    sorry: "sry soz",
    possible: "poss psbl",
    probably: "prolly probs",
    preferably: "pref",
    definitely: "def defo",
    obviously: "obv obvs",
    "right now": "rn",
    "want to": "wanna",
    "going to": "gonna",
    "have to": "gotta",
    "let me": "lemme",
    "give me": "gimme",
    "i dont know": "idk dunno",
  }).flatMap(([word, forms]) => forms.split(" ").map((form) => [form, word] as const)),
);

const GENERAL_TARGETS = [
  ...classes.TIME_WORDS,
  ...classes.ACTION_WORDS,
  ...classes.RELATIONS,
  ...classes.createWordSet("appointments mornings afternoons evenings payments doctor dentist"),
];
const FUNCTION_TARGETS = [...classes.FUNCTION_WORDS, ...classes.DETERMINERS];
const NAME_INTRODUCERS = classes.createWordSet("named called name names");
/** Bounds the work for a message of nonsense words. */
const MAX_CORRECTIONS = 24;

const listNameWords = (records: NamedRecord[]): string[] =>
  records.flatMap(({ name }) => tokenizeName(name));

type SpellingTargets = Record<keyof ChatVocabulary, string[]>;

function listSpellingTargets({ services, providers, people }: ChatVocabulary): SpellingTargets {
  return {
    services: [
      ...listNameWords(services),
      ...services.map(({ name }) => tokenizeName(name).join("")),
      ...SERVICE_SYNONYMS.flat(),
    ],
    providers: listNameWords(providers),
    people: listNameWords(people),
  };
}

/** Other edits turn one name into another: Gemma and Emma, Daniela and Daniel. */
function isPersonTypo(word: string, name: string): boolean {
  const cost = getEditCost(word, name);
  const isOmission = word.length === name.length - 1 && word.at(-1) === name.at(-1);
  return cost === MINOR_EDIT_COST || (cost === 1 && isOmission && name.length >= 5);
}

/** The words that `tokens[index]` may be corrected to, given its position. */
function listCandidates(tokens: Token[], index: number, targets: SpellingTargets): string[] {
  const getWord = (offset: number): string => tokens[index + offset]?.word ?? "";
  const token = tokens[index];
  if (classes.TITLES.has(getWord(-1)) && !classes.DETERMINERS.has(getWord(-2)))
    return targets.providers;
  if (NAME_INTRODUCERS.has(getWord(getWord(-1) === "is" ? -2 : -1))) return [];
  const people = targets.people.filter((name) => isPersonTypo(getWord(0), name));
  const isNamePosition =
    classes.RELATIONS.has(getWord(-1)) ||
    /^(?:needs|wants)$/.test(getWord(1)) ||
    (getWord(-1) === "for" && (getWord(0).length <= 4 || (token && isCapitalized(token))));
  if (isNamePosition) {
    // Names such as Tim, Dave and Frida are near a short calendar word.
    const longWords = [...GENERAL_TARGETS, ...targets.services].filter(({ length }) => length > 6);
    return [...people, ...longWords];
  }
  const isNearNumber = [-2, -1, 1].some((offset) => /^\d/.test(getWord(offset)));
  return [
    ...people,
    ...targets.services,
    ...targets.providers.filter(({ length }) => length > 4 || getWord(-1) === "with"),
    ...GENERAL_TARGETS,
    ...[...classes.MONTHS].filter(({ length }) => isNearNumber || length > 6),
    // A short first name is often one edit from a function word.
    ...FUNCTION_TARGETS.filter(
      (target) => target.length > 5 || getEditCost(getWord(0), target) === MINOR_EDIT_COST,
    ),
  ];
}

function listNearestWords(word: string, candidates: string[]): string[] {
  const costs = candidates.map((candidate) => getEditCost(word, candidate));
  const lowestCost = Math.min(...costs);
  const nearest = candidates.filter((_, index) => costs[index] === lowestCost);
  // Inflections of one word are not a tie.
  const isInflection = (each: string): boolean =>
    nearest.some((other) => other !== each && each.startsWith(other));
  return lowestCost === Infinity ? [] : [...new Set(nearest.filter((each) => !isInflection(each)))];
}

/** Whether `word` is `target` without its vowels and possibly other inner letters: "chk", "clng". */
function isContraction(word: string, target: string): boolean {
  return !/[aeiouy]/.test(word) && new RegExp(`^${word.split("").join(".{0,3}")}$`).test(target);
}

/** Splits "nextweek" and "drchen". */
function splitJoinedWords(word: string, isKnown: (part: string) => boolean): string | undefined {
  for (let index = 2; index <= word.length - 2 && word.length >= 6; index += 1) {
    const parts = [word.slice(0, index), word.slice(index)];
    if (parts.every(isKnown)) return parts.join(" ");
  }
  return undefined;
}

/** Joins "tues day" and "re schedule". */
function joinSplitWords(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const previous = joined.at(-1);
    const word = `${previous?.word ?? ""}${token.word}`;
    if (previous && isAdjacent(token) && word.length > 6 && GENERAL_TARGETS.includes(word))
      joined.splice(-1, 1, {
        ...previous,
        typed: previous.typed + token.prefix + token.typed,
        word,
      });
    else joined.push(token);
  }
  return joined;
}

/** Expands the short forms that depend on the next token: "w/ Chen", "4 my son", "2 cancel". */
function expandShortForm({ word, typed }: Token, next: Token | undefined): string | undefined {
  if (
    /^we['’]d$/i.test(typed) ||
    (word === "wed" && /^(?:like|love|prefer|rather)$/.test(next?.word ?? ""))
  )
    return "we would";
  if (word === "w" && next?.word) return "with";
  if (!isAdjacent(next)) return SHORT_FORMS.get(word);
  if (word === "n") return "and";
  if (word === "4" && /^(?:me|myself)$/.test(next.word)) return "for";
  if (word === "2" && /^(?:book|cancel|reschedule|move|talk|speak)$/.test(next.word)) return "to";
  return SHORT_FORMS.get(word);
}

/** Corrects tokens that are neither English nor a name. A correction can yield several tokens. */
export function correctSpelling(typedTokens: Token[], vocabulary: ChatVocabulary): Token[] {
  const targets = listSpellingTargets(vocabulary);
  const names = new Set(Object.values(targets).flat());
  const isKnown = (word: string): boolean =>
    classes.hasWord(names, word) || classes.isGrammarWord(word);
  const tokens = joinSplitWords(typedTokens);
  let correctionCount = 0;

  function listCorrections(token: Token, index: number): string[] {
    const { word } = token;
    const expansion = names.has(word) ? undefined : expandShortForm(token, tokens[index + 1]);
    if (expansion) return [expansion];
    const isCorrect =
      isKnown(word) || isEnglishWord(word) || classes.hasWord(classes.PURPOSE_WORDS, word);
    if (isCorrect || !/^[a-z]{3,24}$/.test(word) || correctionCount++ >= MAX_CORRECTIONS) return [];
    const candidates = listCandidates(tokens, index, targets);
    const nearest = listNearestWords(word, candidates);
    if (nearest.length > 0) return nearest;
    const serviceWords = new Set(
      listNameWords(vocabulary.services).filter((target) => isContraction(word, target)),
    );
    if (serviceWords.size > 0) return [...serviceWords];
    const split = isCapitalized(token) && index > 0 ? undefined : splitJoinedWords(word, isKnown);
    return split ? [split] : [];
  }

  return tokens.flatMap((token, index) => {
    const [correction, ...others] = listCorrections(token, index);
    if (correction === undefined) return token;
    if (others.length > 0) return { ...token, isAmbiguous: true };
    return correction
      .split(" ")
      .map((word, position) => (position ? { prefix: " ", typed: "", word } : { ...token, word }));
  });
}

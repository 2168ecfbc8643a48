import { tokenizeName } from "@/lib/shared/text/match-name";
import type { ChatVocabulary, NamedRecord } from "../chat-request";
import { isEnglishWord, isFrequentWord } from "../words/english-words";
import { isAdjacent, isCapitalized, type Token } from "../words/tokenize-message";
import * as classes from "../words/word-classes";
import type { NameMention } from "./name-mention";

export interface IndexedName {
  id: string;
  words: string[];
}

export interface NameContext {
  tokens: Token[];
  providers: IndexedName[];
  people: IndexedName[];
  self: ChatVocabulary["people"][number] | undefined;
  isServiceAt: (index: number) => boolean;
}

export function indexNames(records: NamedRecord[]): IndexedName[] {
  return records.map(({ id, name }) => ({
    id,
    words: tokenizeName(name).filter((word) => !classes.TITLES.has(word)),
  }));
}

export const getWord = ({ tokens }: NameContext, index: number): string =>
  tokens[index]?.word ?? "";

const NAME_PREPOSITIONS = classes.createWordSet("for with see not and");

/** A name that is also a word (Will, May, Dr. White) counts only where a name is expected. */
function isNamePosition(context: NameContext, index: number): boolean {
  const { tokens } = context;
  const [previous = "", word = "", next = ""] = [-1, 0, 1].map((offset) =>
    getWord(context, index + offset),
  );
  const token = tokens[index];
  if (classes.TITLES.has(previous) || classes.RELATIONS.has(previous)) return true;
  if (classes.MONTHS.has(word) && /^(?:\d|the$|of$|in$)/.test(next)) return false;
  if (classes.MONTHS.has(word) && /^(?:\d|of$|in$)/.test(previous)) return false;
  if (!isFrequentWord(word) && !classes.isGrammarWord(word)) return true;
  if (classes.FUNCTION_WORDS.has(word) && /^(?:i|we|you|it|that|be)$/.test(next)) return false;
  return (
    tokens.length === 2 ||
    NAME_PREPOSITIONS.has(previous) ||
    /^(?:needs|wants|has|please)$/.test(next) ||
    (token !== undefined && (/['’]s$/.test(token.typed) || (index > 0 && isCapitalized(token))))
  );
}

/** Matches the records whose names have the most consecutive words from `start`. */
export function matchRecords(
  context: NameContext,
  start: number,
  records: IndexedName[],
): Omit<NameMention, "kind"> | undefined {
  let [matches, end, isPossessive] = [records, start, false];
  while (!isPossessive && (end === start || isAdjacent(context.tokens[end]))) {
    const word = getWord(context, end);
    const exact = matches.filter(({ words }) => words.includes(word));
    const base = word.replace(/(?<=..)s$/, "");
    const narrowed = exact.length > 0 ? exact : matches.filter(({ words }) => words.includes(base));
    if (narrowed.length === 0 || end - start > 4) break;
    [matches, end, isPossessive] = [narrowed, end + 1, exact.length === 0];
  }
  if (end === start || (end === start + 1 && !isNamePosition(context, start))) return undefined;
  return { start, end, ids: matches.map(({ id }) => id), isPossessive };
}

/** Whether the token can be part of a name that is not on file. */
export function isPossibleName(context: NameContext, index: number): boolean {
  const token = context.tokens[index];
  if (!token || !/^\p{L}{2,}$/u.test(token.word) || token.isAmbiguous) return false;
  const { word } = token;
  if (classes.isGrammarWord(word) || classes.hasWord(classes.PURPOSE_WORDS, word)) return false;
  return !context.isServiceAt(index);
}

/** Stricter than `isPossibleName`: an English word must be capitalized. */
export function isLikelyName(context: NameContext, index: number): boolean {
  const token = context.tokens[index];
  return (
    token !== undefined &&
    isPossibleName(context, index) &&
    (!isEnglishWord(token.word) || (index > 0 && isCapitalized(token)))
  );
}

/** The end of the name that starts at `start`, including a surname. */
export function findNameEnd(context: NameContext, start: number): number {
  const { tokens } = context;
  let end = start + 1;
  while (end < start + 3 && isAdjacent(tokens[end]) && isLikelyName(context, end)) end += 1;
  return end;
}

function matchKnownPerson(context: NameContext, start: number): NameMention | undefined {
  const word = getWord(context, start);
  // A surname alone is shared by a family.
  const people = context.people.filter(({ words: [first = ""] }) =>
    [first, `${first}s`].includes(word),
  );
  const match = matchRecords(context, start, people);
  return match && { ...match, kind: "person", person: { kind: "known", ids: match.ids } };
}

/** Matches the name after "my daughter" or "her name is", whether it is on file or not. */
function matchGivenName(context: NameContext, start: number): NameMention | undefined {
  const known = matchKnownPerson(context, start);
  if (known && !(isAdjacent(context.tokens[known.end]) && isLikelyName(context, known.end)))
    return known;
  let end = findNameEnd(context, start);
  const isIntroduced = /^(?:named|called|names?)$/.test(
    getWord(context, start - (getWord(context, start - 1) === "is" ? 2 : 1)),
  );
  const word = getWord(context, start);
  const isMonthName = classes.MONTHS.has(word) && !/^(?:\d|the$)/.test(getWord(context, start + 1));
  // "My son jack" is a name, and "my son broke a tooth" is not.
  const isAtPhraseEnd =
    !/(?:ed|ing|ly|s)$/.test(word.replace(/^.{1,2}ly$/, "")) &&
    (!isAdjacent(context.tokens[end]) ||
      /^(?:on|at|for|with|needs|please|next|tomorrow)$/.test(getWord(context, end)) ||
      classes.WEEKDAYS.has(getWord(context, end))) &&
    (!isFrequentWord(word) || getWord(context, start - 3) === "for");
  const isName =
    isLikelyName(context, start) ||
    (isMonthName && (isIntroduced || word !== "may")) ||
    (isPossibleName(context, start) && (isIntroduced || isAtPhraseEnd));
  if (!isName) return undefined;
  if (isIntroduced && isAdjacent(context.tokens[end]) && isPossibleName(context, end)) end += 1;
  const typedName = context.tokens
    .slice(start, end)
    .map(({ prefix, typed }) => prefix + typed.charAt(0).toUpperCase() + typed.slice(1))
    .join("")
    .replace(/^\P{L}+/u, "");
  const name = typedName.replace(/['’]s$/, "");
  const person = { kind: "new", name } as const;
  return { kind: "person", start, end, ids: [], person, isPossessive: name !== typedName };
}

/** The index after "named", "called" or "name is" at `index`, or undefined. */
function skipNameIntroducer(context: NameContext, index: number): number | undefined {
  const word = getWord(context, index);
  if (word === "name" && getWord(context, index + 1) === "is") return index + 2;
  return /^(?:named|called|names)$/.test(word) ? index + 1 : undefined;
}

const RELATION_MODIFIER =
  /^(?:\d+|\w+teen|two|three|four|five|six|seven|eight|nine|ten|years?|yr|yo|months?|old(?:er|est)?|young(?:er|est)?|eldest|little|other|new|baby|teenage|step|grand|elderly)$/;

/** Matches "my son", "our 5 year old daughter Ava" and "my son's". */
function matchRelative(context: NameContext, start: number): NameMention | undefined {
  const hasDeterminer = /^(?:my|our)$/.test(getWord(context, start));
  const isBeneficiary = [-1, -2].some(
    (offset) =>
      getWord(context, start + offset) === "for" &&
      (offset === -1 || /^(?:an?|the)$/.test(getWord(context, start - 1))),
  );
  if (!hasDeterminer && !isBeneficiary) return undefined;
  let index = hasDeterminer ? start + 1 : start;
  while (index < start + 6 && RELATION_MODIFIER.test(getWord(context, index))) index += 1;
  const isChildPronoun =
    /^(?:little|young\w*|old(?:er|est))$/.test(getWord(context, index - 1)) &&
    /^(?:ones?|guy|man)$/.test(getWord(context, index));
  if (!isChildPronoun && !classes.hasWord(classes.RELATIONS, getWord(context, index))) index -= 1;
  // "A family doctor" and "a baby checkup" name nobody.
  const isModifier =
    context.isServiceAt(index + 1) || classes.GENERIC_NOUNS.has(getWord(context, index + 1));
  if (index < start || (!hasDeterminer && isModifier)) return undefined;
  const word = getWord(context, index);
  const isChild = isChildPronoun || (word === "old" && index > start + 2);
  if (!classes.hasWord(classes.RELATIONS, word) && !isChild) return undefined;
  const end = index + 1;
  const nameStart = skipNameIntroducer(context, end) ?? end;
  const hasSeparator = /[.?!;]/.test(context.tokens[nameStart]?.prefix ?? "");
  const named = hasSeparator ? undefined : matchGivenName(context, nameStart);
  if (named) return { ...named, start };
  const relation = isChild ? "child" : classes.toSingular(word);
  const person = { kind: "relative", relation } as const;
  return { kind: "person", start, end, ids: [], person, isPossessive: word.endsWith("s") };
}

/** "Me" is the attendee in "for me" and "me and Emma", but not in "tell me" or "works for me". */
function matchSelf(context: NameContext, start: number): NameMention | undefined {
  const [beforePrevious = "", previous = "", word = "", next = ""] = [-2, -1, 0, 1].map((offset) =>
    getWord(context, start + offset),
  );
  if (!context.self || !/^(?:me|myself|mine)$/.test(word)) return undefined;
  const isOpinion =
    /^(?:work(?:s|ed)?|good|fine|ok|okay|great|best|better|perfect|easier|early|late|bad|well|it|that|convenient)$/.test(
      beforePrevious,
    ) && !/^(?:make|book|is)$/.test(getWord(context, start - 3));
  const isAttendee =
    word !== "me" ||
    !isAdjacent(context.tokens[start]) ||
    start === 0 ||
    (previous === "for" && !isOpinion) ||
    /^(?:and|not|just|its|no|book|schedule)$/.test(previous) ||
    (next === "and" && matchPerson(context, start + 2) !== undefined);
  if (!isAttendee) return undefined;
  const ids = [context.self.id];
  const isPossessive = word === "mine";
  return {
    kind: "person",
    start,
    end: start + 1,
    ids,
    person: { kind: "known", ids },
    isPossessive,
  };
}

/** "For Ava Lee": a capitalized first name and surname are given as a name. */
function matchFullName(context: NameContext, start: number): NameMention | undefined {
  const tokens = context.tokens.slice(start, start + 2);
  const isFullName =
    getWord(context, start - 1) === "for" &&
    !isEnglishWord(getWord(context, start)) &&
    tokens.every(
      (token, offset) =>
        isAdjacent(token) && isCapitalized(token) && isPossibleName(context, start + offset),
    );
  return isFullName && !matchRecords(context, start, context.providers)
    ? matchGivenName(context, start)
    : undefined;
}

export function matchPerson(context: NameContext, start: number): NameMention | undefined {
  const isOwnName = getWord(context, start - 1) === "my";
  const isCallVerb =
    getWord(context, start) === "called" && /^(?:i|we|you)$/.test(getWord(context, start - 1));
  const nameStart = isOwnName || isCallVerb ? undefined : skipNameIntroducer(context, start);
  const named = nameStart === undefined ? undefined : matchGivenName(context, nameStart);
  return (
    (named && { ...named, start }) ??
    matchRelative(context, start) ??
    matchKnownPerson(context, start) ??
    matchFullName(context, start) ??
    matchSelf(context, start)
  );
}

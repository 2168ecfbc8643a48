import type { ChatVocabulary } from "../chat-request";
import { isEnglishWord, isFrequentWord } from "../words/english-words";
import { isAdjacent, type Token } from "../words/tokenize-message";
import * as classes from "../words/word-classes";
import {
  findNameEnd,
  getWord,
  indexNames,
  isLikelyName,
  isPossibleName,
  matchPerson,
  matchRecords,
  type NameContext,
} from "./match-person";
import { indexServices, matchService } from "./match-service";
import type { NameMention } from "./name-mention";

const ANY_PROVIDER =
  /^(?:(?:any|either|whichever) (?:one|body|provider|doctor|dr|dentist|hygienist|stylist|therapist)|who ever|no preference|anyone|anybody|whoever|whomever|dont (?:care|mind) who|doesnt matter who|(?:any|either|(?:doesnt|dont) (?:matter|care))(?= $))\b(?! else)/;

const joinWords = ({ tokens }: NameContext, start: number, end: number): string =>
  tokens
    .slice(Math.max(0, start), end)
    .map(({ word }) => word)
    .join(" ");

function matchProvider(context: NameContext, start: number): NameMention | undefined {
  const anyProvider = ANY_PROVIDER.exec(joinWords(context, start, start + 3))?.[0];
  if (anyProvider)
    return { kind: "any_provider", start, end: start + anyProvider.split(" ").length, ids: [] };
  const word = getWord(context, start);
  const hasTitle = classes.TITLES.has(word);
  const nameStart = hasTitle ? start + 1 : start;
  const known = matchRecords(context, nameStart, context.providers);
  if (known) return { ...known, kind: "provider", start, isPossessive: false };
  const previous = getWord(context, start - 1);
  // "A doctor nearby" and "miss school" name nobody, but "dr brown" does.
  const isTitle = word === "dr" || word === "doctor" ? !classes.DETERMINERS.has(previous) : false;
  const isUnknown = isTitle
    ? isPossibleName(context, nameStart)
    : (hasTitle || /^(?:with|see)$/.test(previous)) && isLikelyName(context, nameStart);
  return isUnknown && (hasTitle || !matchPerson(context, start))
    ? {
        kind: "provider",
        start,
        end: findNameEnd(context, nameStart),
        ids: [],
        isTentative: !hasTitle,
      }
    : undefined;
}

/** The end of the run of content words from `start`. */
function findNounPhraseEnd(context: NameContext, start: number): number {
  let end = start;
  const isContentWord = (): boolean =>
    isAdjacent(context.tokens[end]) &&
    !context.tokens[end]?.isAmbiguous &&
    !context.isServiceAt(end) &&
    !matchRecords(context, end, [...context.people, ...context.providers]) &&
    (isPossibleName(context, end) || classes.hasWord(classes.PURPOSE_WORDS, getWord(context, end)));
  while (end < start + 4 && isContentWord()) end += 1;
  return end;
}

const SERVICE_OBJECT_PREFIX =
  /\b(?:(?:book|schedule|needs?|wants?|like|get|(?:cancel|move|reschedule) (?:my|the|our))(?: (?:me|us))?|and)(?: (?:an?|some|another))?$/;

/** Classifies an unmatched noun phrase by what precedes it: "for Ava", "book a root canal". */
function matchUnknownPhrase(context: NameContext, start: number): NameMention | undefined {
  const end = findNounPhraseEnd(context, start);
  if (end === start) return undefined;
  const before = joinWords(context, start - 4, start);
  const [word, next] = [getWord(context, start), getWord(context, end)];
  const tentative = { start, end, ids: [], isTentative: true };
  const isPurpose =
    classes.hasWord(classes.PURPOSE_WORDS, word) ||
    (isEnglishWord(word) && /(?:ing|s)$/.test(word));
  if (/\bfor (?:an?|my|some|the|his|her)$/.test(before) || (/\bfor$/.test(before) && isPurpose))
    return { kind: "reason", ...tentative };
  const isPossessive = /['’]s$/.test(context.tokens[start]?.typed ?? "") && !isEnglishWord(word);
  const isSubject =
    /^(?:needs|wants)$/.test(next) && !classes.DETERMINERS.has(getWord(context, start - 1));
  const isBeneficiary =
    /\bfor$/.test(before) && (isLikelyName(context, start) || end === start + 1);
  const isBookedName =
    /\bbook$/.test(before) && /^(?:an?|in|for)$/.test(next) && isLikelyName(context, start);
  // The subject of "has a cleaning" is a person, whatever its words.
  const predicate = joinWords(context, end, end + 3);
  const hasAppointment =
    /^has (?:an?|his|her) /.test(predicate) &&
    (context.isServiceAt(end + 2) || predicate.endsWith(" appointment"));
  const isHolder =
    !/\b(?:the|your|an?)$/.test(before) &&
    (hasAppointment || /^(?:is (?:booked|scheduled|due)|cant (?:come|make))\b/.test(predicate));
  if (isHolder || isBeneficiary || isBookedName || ((isPossessive || isSubject) && !isPurpose))
    return { kind: "person", ...tentative, isPossessive };
  // A modifier of a service that the business has ("teeth cleaning") is not another service.
  if (context.isServiceAt(end) || !SERVICE_OBJECT_PREFIX.test(before)) return undefined;
  const hasArticle = classes.DETERMINERS.has(getWord(context, start - 1));
  const isService = before.endsWith("and")
    ? false
    : hasArticle || isPurpose || !isFrequentWord(word);
  const isModifier = classes.hasWord(classes.GENERIC_NOUNS, next) && end === start + 1;
  return isService && !isModifier ? { kind: "service", ...tentative } : undefined;
}

const NEGATION_PREFIX =
  /\b(?:(?<!\b(?:why|if) )not|instead of|rather than|other than|except|(?:anyone|anybody|anything) but|isnt|dont (?:want|need|like)(?: to (?:see|book))?)(?: (?:an?|the|with|for))*$/;

function isNegatedMention(
  context: NameContext,
  { kind, start, end, isPossessive }: NameMention,
): boolean {
  const before = joinWords(context, start - 7, start);
  // "I don't want the cleaning anymore" and "I don't want Emma's cleaning" are cancellations.
  const isWithdrawal =
    /\bdont (?:want|need)\b/.test(before) &&
    (isPossessive === true ||
      (kind === "service" && /\bany ?more\b/.test(joinWords(context, end, end + 6))));
  const isSubstituted = /\b(?:change|switch)\w* (?:\w+ )?from(?: an?)?$/.test(before);
  return (
    isAdjacent(context.tokens[start]) &&
    !isWithdrawal &&
    (isSubstituted || NEGATION_PREFIX.test(before))
  );
}

/** Finds the services, providers, people and purposes in `tokens`, in order and without overlap. */
export function findMentions(tokens: Token[], vocabulary: ChatVocabulary): NameMention[] {
  const services = indexServices(vocabulary.services);
  const serviceMatches = tokens.map((_, index) => matchService(tokens, index, services));
  const context: NameContext = {
    tokens,
    providers: indexNames(vocabulary.providers),
    people: indexNames(vocabulary.people),
    self: vocabulary.people.find(({ isSelf }) => isSelf),
    isServiceAt: (index) => serviceMatches[index] !== undefined,
  };
  const mentions: NameMention[] = [];
  for (let index = 0; index < tokens.length - 1; index += 1) {
    const [provider, person] = [matchProvider(context, index), matchPerson(context, index)];
    // A provider and a person can share a first name.
    const isProviderPosition = /^(?:with|see)$/.test(getWord(context, index - 1));
    const mention =
      serviceMatches[index] ??
      (isProviderPosition ? (provider ?? person) : (person ?? provider)) ??
      matchUnknownPhrase(context, index);
    if (!mention) continue;
    const previous = mentions.at(-1);
    const continuesNegation =
      previous?.isNegated === true &&
      previous.end === index - 1 &&
      /^n?or$/.test(getWord(context, index - 1));
    // In "a consultation for whitening", a treatment that is no service is the purpose of one.
    const isPurpose =
      mention.kind === "service" &&
      mention.ids.length === 0 &&
      previous?.kind === "service" &&
      /^(?:for|about)$/.test(getWord(context, index - 1));
    mentions.push({
      ...mention,
      ...(isPurpose && { kind: "reason" }),
      isNegated: continuesNegation || isNegatedMention(context, mention),
    });
    index = mention.end - 1;
  }
  return mentions;
}

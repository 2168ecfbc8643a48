import type { ChatRequest, ChatVocabulary, RequestProblem } from "./chat-request";
import * as grammar from "./intents/appointment-grammar";
import { AFFIRMATIVE_IDIOM } from "./intents/intent-patterns";
import { isUrgent } from "./intents/is-urgent";
import type { NameMention } from "./names/name-mention";
import { getMentionText } from "./names/resolve-names";
import { isEnglishWord, isFrequentWord } from "./words/english-words";
import { isCapitalized, type Token } from "./words/tokenize-message";
import * as classes from "./words/word-classes";

export interface ProblemInput {
  request: Omit<ChatRequest, "problems">;
  tokens: Token[];
  mentions: NameMention[];
  /** The masked text of the clauses that are not statements, and their tokens. */
  requestText: string;
  requestTokens: Token[];
  /** The masked text without the parsed entities. */
  rest: string;
  vocabulary: ChatVocabulary;
}

/** Frequent words that constrain a booking in a way that no field of a request holds. */
const CONSTRAINT_WORDS = classes.createWordSet(
  `every weekly monthly recurring twice unless except holiday female male woman lady video virtual
   online everyone`,
);
/** "After school" and "before work" are times that only the customer knows. */
const EVENT_RELATIVE_TIME =
  /\b(?:after|before|during) (?:my |the |her |his )?(?:school|work|class|shift|practice)\b/;

const NEGATION = /\b(?:not|never|except|without|dont|doesnt|cant|wont|isnt)\b[^,.;!?]{0,40}/;
/** The problem's text is shown to the customer, so it ends before the first masked name. */
const MASKED_SUFFIX = /(?: (?:an?|the|my|with|for))* (?:appointments?|provider|them)\b.*/;
/** Negations that exclude nothing. */
const HARMLESS_NEGATION =
  /\b(?:(?:if|why|or) not|why dont|not (?:before|after|until|(?:earlier|later) than)(?= \d| noon)|not really(?=\W*(?:$|[,.]))|(?:cant|wont|not)(?: \w+){0,3} (?:then|at that time)|(?:dont|doesnt|not|isnt|wont)(?: really)? (?:mind|care|matter|know|sure|picky|fussy|urgent|an? (?:emergency|rush|problem)|in (?:pain|a \w+)|hurt|too much)|never ?mind|never been|dont (?:need|want) another (?:one|1)|(?:that|thats|it|its|this)(?: one| time| day)? (?:doesnt|wont|isnt|not)|(?:cant|dont|wont) \w+ (?:it|that|then))\b/g;

function findUnknownNames({ tokens, mentions, rest, vocabulary }: ProblemInput): RequestProblem[] {
  const restWords = new Set(rest.split(/[^\p{L}\p{N}]+/u));
  const records = {
    service: vocabulary.services,
    provider: vocabulary.providers,
    person: vocabulary.people,
  };
  return mentions.flatMap((mention) => {
    const { kind, ids, person, isNegated, isTentative, isPossessive, start } = mention;
    if (kind === "reason" || kind === "any_provider" || ids.length > 0 || person || isNegated)
      return [];
    const isParsed = isTentative && !isPossessive && !restWords.has(tokens[start]?.word ?? "");
    // Without records, as for a tool file's services, the tool itself validates the name.
    if (isParsed || (kind !== "person" && records[kind].length === 0)) return [];
    return { kind: `unknown_${kind}`, text: getMentionText(tokens, mention) } as const;
  });
}

function findUnknownWords(input: ProblemInput): RequestProblem[] {
  const { tokens, mentions, requestTokens, rest } = input;
  const restWords = new Set(rest.split(/[^\p{L}\p{N}]+/u));
  const nameTokens = new Set(mentions.flatMap(({ start, end }) => tokens.slice(start, end)));
  const isMeaningful = (token: Token): boolean => {
    const { word } = token;
    if (!restWords.has(word) || nameTokens.has(token)) return false;
    // A proper noun cannot be validated without the business's names.
    if (input.vocabulary.providers.length === 0 && isCapitalized(token)) return false;
    if (word === "both") return input.request.person === undefined;
    if (CONSTRAINT_WORDS.has(word)) return true;
    const isClauseInitial = token === tokens[0] || /[,.;!?]/.test(token.prefix);
    if (isClauseInitial && classes.EXCLAMATION_PATTERN.test(word)) return false;
    if (word.length < 3 || classes.isGrammarWord(word) || isFrequentWord(word)) return false;
    const isInflection = isEnglishWord(word) && /(?:ly|ing|ed|ful|ble|ent)$/.test(word);
    return !isInflection && !classes.hasWord(classes.PURPOSE_WORDS, word) && !isUrgent(word);
  };
  const words = requestTokens.filter(isMeaningful).map(({ typed }) => typed);
  const text = words.length > 0 ? words.slice(0, 4).join(" ") : EVENT_RELATIVE_TIME.exec(rest)?.[0];
  return text ? [{ kind: "unknown_words", text }] : [];
}

function findUnresolvedNegation({
  request,
  requestText,
  rest,
  mentions,
}: ProblemInput): RequestProblem[] {
  // "I don't want my cleaning on Tuesday" may reject the day or the appointment.
  const isPartialWithdrawal =
    request.act === "cancel_appointment" &&
    grammar.WITHDRAWAL.test(requestText) &&
    !grammar.ANYMORE.test(requestText) &&
    !grammar.CANCEL.test(requestText) &&
    request.providerIds.length > 0;
  const isResolved =
    (request.act !== "book" && request.act !== "inform") ||
    mentions.some(({ isNegated }) => isNegated) ||
    request.ordinal !== undefined ||
    request.calendar.some(({ role }) => role !== "target") ||
    !NEGATION.test(rest);
  if (isResolved && !isPartialWithdrawal) return [];
  const text = NEGATION.exec(
    requestText
      .replace(grammar.NEGATED_CHANGE, "")
      .replace(AFFIRMATIVE_IDIOM, "")
      .replace(HARMLESS_NEGATION, ""),
  )?.[0];
  return text
    ? [{ kind: "unresolved_negation", text: text.replace(MASKED_SUFFIX, "").trim() }]
    : [];
}

const APPOINTMENT_ACTS = new Set(["book", "inform", "reschedule", "cancel_appointment"]);

/** Lists the meaningful words of an appointment request that no parser consumed. */
export function findProblems(input: ProblemInput): RequestProblem[] {
  const { act, amount, payments, frequency, question } = input.request;
  if ((amount ?? payments ?? frequency) !== undefined) return [];
  if (APPOINTMENT_ACTS.has(act))
    return [
      ...findUnknownNames(input),
      ...findUnresolvedNegation(input),
      ...findUnknownWords(input),
    ];
  if (act !== "unknown" || question) return [];
  const ties = input.requestTokens.filter(({ isAmbiguous }) => isAmbiguous);
  return ties.slice(0, 1).map(({ typed }) => ({ kind: "unknown_words", text: typed }));
}

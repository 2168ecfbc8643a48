import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import {
  BOOKING_VERB,
  CANCEL,
  REPORTED_CANCELLATION,
  RESCHEDULE,
} from "./intents/appointment-grammar";
import type { NameMention, TokenRange } from "./names/name-mention";
import { joinTokens, type Token } from "./words/tokenize-message";
import { createWordSet } from "./words/word-classes";

/** A message after spelling correction and name matching. */
export interface AnnotatedMessage {
  tokens: Token[];
  mentions: NameMention[];
}

export const isWithin = (inner: TokenRange, outer: TokenRange): boolean =>
  inner.start >= outer.start && inner.start < outer.end;

function getMask(
  { kind, isPossessive, isTentative }: NameMention,
  word: string,
): string | undefined {
  if (isPossessive) return word === "mine" ? "my appointment" : "my";
  if (isTentative) return undefined;
  if (kind === "service") return word.endsWith("s") ? "appointments" : "appointment";
  if (kind === "person") return word === "me" ? undefined : "them";
  return kind === "provider" ? "provider" : undefined;
}

/** The typed or corrected text of `range`, with its closing punctuation. */
export function getRangeText(
  tokens: Token[],
  { start, end }: TokenRange,
  field: "typed" | "word",
): string {
  const closing = /^[^\s,]*/.exec(tokens[end]?.prefix ?? "")?.[0] ?? "";
  return joinTokens(tokens.slice(start, end), field) + closing;
}

/**
 * The canonical text of `range` with each name replaced by its class, so one grammar fits
 * any business.
 * The verb of a reported cancellation is replaced by one that selects no intent.
 */
export function getMaskedText({ tokens, mentions }: AnnotatedMessage, range: TokenRange): string {
  const masked = [...tokens];
  for (const mention of mentions.filter((each) => isWithin(each, range))) {
    const word = getMask(mention, tokens[mention.end - 1]?.word ?? "");
    if (word === undefined) continue;
    masked.fill({ prefix: "", typed: "", word: "" }, mention.start, mention.end);
    masked[mention.start] = { prefix: tokens[mention.start]?.prefix ?? "", typed: "", word };
  }
  const text = toCanonicalText(getRangeText(masked, range, "word"));
  return text.replace(REPORTED_CANCELLATION, "stopped");
}

const CONJUNCTIONS = createWordSet("and also plus but then btw because since so");
const QUESTION_START = /^(?:do you|how (?:much|long))$/;
const INTERROGATIVE_WORD = /^(?:wh\w+|how)$/;
/** Each clause is parsed separately, so the rest of a longer message is one clause. */
const MAX_CLAUSES = 10;

/** Splits at punctuation, at conjunctions and before a question, but never inside a name. */
export function splitClauses({ tokens, mentions }: AnnotatedMessage): TokenRange[] {
  const starts = [0];
  for (const [index, { prefix, word }] of tokens.slice(0, -1).entries()) {
    if (starts.length === MAX_CLAUSES) break;
    const words = tokens.slice(starts.at(-1), index).map((token) => token.word);
    const [first, second] = words.filter((each) => !CONJUNCTIONS.has(each));
    // "If I cancel, is there a fee?" is one clause.
    const isCondition = first === "if" && (second === "i" || second === "we");
    const isBoundary =
      /[.;!?]\s|[?!\n]/.test(prefix) ||
      (!isCondition && (/, ?/.test(prefix) || CONJUNCTIONS.has(word))) ||
      (QUESTION_START.test(`${word} ${tokens[index + 1]?.word ?? ""}`) &&
        !isCondition &&
        !words.some((each) => INTERROGATIVE_WORD.test(each)));
    const isInName = mentions.some(({ start, end }) => index > start && index < end);
    if (isBoundary && first !== undefined && !isInName) starts.push(index);
  }
  return starts.map((start, index) => ({ start, end: starts[index + 1] ?? tokens.length - 1 }));
}

const STATEMENT_START =
  /^(?:(?:and|but|so|sorry|unfortunately|hi|hey|oh|ugh|shoot|darn|damn)\W+)*(?:because|since|something|had|meant to call|tried|forgot|gets (?:out|off)|finishes|i|im|ive|we|weve|were|he|she|hes|shes|they|its|theres|work|car|got|stuck|running|feeling|(?:my|our|them) (?:\w+ ){0,3}(?:is|are|was|were|has|have|had|got|came|broke|hurts?|will|wont|\w+ed))\b/;
const REQUEST_WORD =
  /\b(?:needs?|wants?|like|prefer|rather|can|could|take|lets|please|free|available|works?(?<!(?:at|to|for|from|of|i) work)|for them|meant?(?! to call)|instead|due|only)\b/;

/** Whether masked `text` states a circumstance ("something came up at work") and requests nothing. */
export function isStatement(text: string): boolean {
  return (
    STATEMENT_START.test(text) &&
    ![REQUEST_WORD, BOOKING_VERB, CANCEL, RESCHEDULE].some((pattern) => pattern.test(text))
  );
}

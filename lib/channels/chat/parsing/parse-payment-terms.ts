import type { PlanFrequency } from "@/lib/features/billing";
import {
  compileAlternation,
  compilePattern,
  CONSUMED_PLACEHOLDER,
  hasNonNegatedMatch,
} from "@/lib/shared/text/message/patterns";

interface ParsedPaymentTerms {
  amount?: number;
  payments?: number;
  /** Whether the text has an amount or an installment count, even a negated one. */
  mentionsNumber: boolean;
  /** The text without payment terms, so that "$4.30" is not also parsed as a time. */
  rest: string;
}

const NUMBER_PATTERN = /(?<![\d:/.,])(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,6})(?:\.\d\d?)?(?![\d:/]|,\d)/;
const CURRENCY = /dollars?|bucks|usd|euros?|pounds/;
const BIWEEKLY_RATE =
  /(?:every|each) (?:2|other|second|2nd) weeks?|bi[ -]?weekly|fortnightly|(?:a|per|every) fortnight/;
const WEEKLY_RATE = /(?<!\b(?:in|for|within) )(?:a|per|each|every) week|weekly/;
const MONTHLY_RATE = /(?<!\b(?:in|for|within) )(?:a|per|each|every) month|monthly/;
const RATE = new RegExp(
  `${BIWEEKLY_RATE.source}|(?:a|per|each|every) (?:month|week)|monthly|weekly`,
);
const PAYMENT_VERB = /pay|paying|afford|manage|owe|offer|settle for|payments? of|instal+ments? of/;
const NON_MONETARY_UNIT = / ?(?:[ap]m|oclock|th|%|percent|days?|weeks?)\b/;

const AMOUNT = compilePattern`[$€£] ?(${NUMBER_PATTERN})|(${NUMBER_PATTERN}) ?(?:[$€£](?!\d)|(?:${CURRENCY}|${RATE}|/ ?mo(?:nth)?)\b)|(?<=\b${PAYMENT_VERB} (?:only |about |just |you )?)(${NUMBER_PATTERN})(?!${NON_MONETARY_UNIT})`;
/** "Four fifty a month" is 450. */
const SPOKEN_HUNDREDS = compilePattern`\b([1-9]) ([1-9]\d)(?= (?:${CURRENCY}|${RATE}))`;

const PLAN_UNIT =
  /(?:(?:equal|monthly|(?:bi[ -]?)?weekly|fortnightly|smaller) ){0,2}(?:payments?|instal+ments?|parts)/;
const PAYMENT_COUNT = compilePattern`(?<![$€£\d.,:])\b(\d\d?)[ -](?:${PLAN_UNIT}|month (?:payment )?plan)\b|\b(?:over|across) (?:the next )?(\d\d?) months?\b`;
/** "In 3 months" and "in 3" are installment counts only without `APPOINTMENT_KEYWORDS`. */
const IMPLICIT_PAYMENT_COUNT =
  /\b(?:in|into|over) (\d\d?)(?= ?(?:[.,!?]|$)| (?:please|instead|then))|(?<!\b(?:in|back|up|forward) )\b(\d\d?) months\b(?! (?:from|ago|later|earlier|sooner|after|before|back))/g;
const MONTHS = /\b(\d\d?) (?:months|times)\b(?! ago)/g;
const PAYMENT_KEYWORDS = compileAlternation(/pay\w*|split|spread|plan|balance|bill/);
const APPOINTMENT_KEYWORDS = compileAlternation(/appointment|visit|book\w*|come|see|check ?up/);
const IN_FULL = compileAlternation(
  /in full|full (?:amount|balance|payment)|all at once|lump sum|single payment|in (?:1|one) go/,
  /pay (?:off )?(?:it all|all of it|everything|the (?:whole|entire|lot))|pay it off (?:now|today)/,
);

const NEGATION_PREFIX =
  /\b(?:not|instead of|rather than|(?:cant|dont want to)(?: \w+){0,2}|cant afford(?: (?:to|even|the|those|make|pay|do))+|from) $/;

/** Returns the last non-negated match as `value`, and the text without any match as `rest`. */
function extractLastNumber(text: string, pattern: RegExp): { value?: number; rest: string } {
  const match = [...text.matchAll(pattern)].findLast(
    ({ index }) => !NEGATION_PREFIX.test(text.slice(Math.max(0, index - 40), index)),
  );
  const digits = match?.slice(1).find(Boolean);
  return {
    value: digits === undefined ? undefined : Number(digits.replaceAll(",", "")),
    rest: text.replace(pattern, CONSUMED_PLACEHOLDER),
  };
}

function parsePaymentCountPhrase(text: string): number | undefined {
  if (/\bover (?:a|1) year\b/.test(text)) return 12;
  const index = text.search(IN_FULL);
  if (index < 0) return undefined;
  return NEGATION_PREFIX.test(text.slice(Math.max(0, index - 40), index)) ? undefined : 1;
}

/** In "3 instead of 2 payments", both numbers share the unit. */
const SHARED_UNIT = compilePattern`\b(\d\d?),? (instead of|rather than|not) (\d\d?) (${PLAN_UNIT}|months)`;

export function parsePaymentTerms(message: string): ParsedPaymentTerms {
  const text = message.replace(SPOKEN_HUNDREDS, "$1$2").replace(SHARED_UNIT, "$1 $4 $2 $3 $4");
  let count = extractLastNumber(text, PAYMENT_COUNT);
  if (count.value === undefined && PAYMENT_KEYWORDS.test(text))
    count = extractLastNumber(count.rest, MONTHS);
  if (count.value === undefined && !APPOINTMENT_KEYWORDS.test(text))
    count = extractLastNumber(count.rest, IMPLICIT_PAYMENT_COUNT);
  const { value: amount, rest } = extractLastNumber(count.rest, AMOUNT);
  return {
    amount,
    mentionsNumber: rest !== text,
    payments: count.value ?? parsePaymentCountPhrase(text),
    rest: rest.replace(/ +/g, " "),
  };
}

const UNITLESS_NUMBER = compilePattern`(?<!\b(?:at|around|have|im|is) )\b(${NUMBER_PATTERN})(?= ?(?:[.,!?_]|$)| (?:please|instead|then|not|rather|start\w*|from|on|is|works?|would)\b)`;
/** The maximum installment count. A larger number is an amount. */
const MAX_PAYMENTS = 60;

/** Parses "make it 3" as an installment count or an amount. `text` must have its dates removed. */
export function parseUnitlessPaymentTerm(
  text: string,
): Omit<ParsedPaymentTerms, "mentionsNumber"> | undefined {
  if (APPOINTMENT_KEYWORDS.test(text)) return undefined;
  const { value, rest } = extractLastNumber(text, UNITLESS_NUMBER);
  if (!value) return undefined;
  const isCount = Number.isInteger(value) && value <= MAX_PAYMENTS;
  return isCount ? { payments: value, rest } : { amount: value, rest };
}

const PAYMENT_PROPOSAL = compileAlternation(
  RATE,
  /pay|paying|payments?|instal+ments?|plan|afford|manage|offer|settle|send|give|spare|mo|month/,
  /(?:can|could|ill|lets) (?:i |we |only |just )*do|make (?:it|that)|(?:how|what) about|instead/,
);
const AMOUNT_FILLER_WORDS = compilePattern`\b(?:${CURRENCY}|ok|okay|yes|no|not|please|thanks|maybe|about|just|only|actually|then|each|is|fine|works)\b`;

/** Whether the amount stands alone or has a payment keyword. "What is the $210 for?" is no proposal. */
export function isPaymentProposal(text: string): boolean {
  return PAYMENT_PROPOSAL.test(text) || !/[a-z]/.test(text.replace(AMOUNT_FILLER_WORDS, ""));
}

const UNDISPUTED_AMOUNT = compilePattern`\b(?:(?:only|just|really|actually) owe|owe (?:you )?(?:only|just)|(?:balance|bill|total) should (?:only )?be) (?:you |about )?[$€£]? ?(${NUMBER_PATTERN})`;

/** Parses the amount that the sender admits, as in "I only owe $200". */
export function parseUndisputedAmount(text: string): number | undefined {
  return extractLastNumber(text, UNDISPUTED_AMOUNT).value;
}

const FREQUENCY_PATTERNS = [
  ["biweekly", compileAlternation(BIWEEKLY_RATE)],
  ["weekly", compileAlternation(WEEKLY_RATE)],
  ["monthly", compileAlternation(MONTHLY_RATE)],
] as const;

/** The non-negated frequency in a payment proposal. "A weekly appointment" has none. */
export function parsePaymentFrequency(text: string): PlanFrequency | undefined {
  if (APPOINTMENT_KEYWORDS.test(text)) return undefined;
  let remainingText = text;
  const frequencies = FREQUENCY_PATTERNS.filter(([, pattern]) => {
    const hasMatch = hasNonNegatedMatch(remainingText, pattern, NEGATION_PREFIX);
    remainingText = remainingText.replace(pattern, "");
    return hasMatch;
  });
  const isProposal = parsePaymentTerms(text).mentionsNumber || isPaymentProposal(remainingText);
  return isProposal ? frequencies[0]?.[0] : undefined;
}

/** True for "over 3 months", whose number is a term and not an installment count. */
export function isCountInMonths(text: string): boolean {
  return /\b\d\d?[ -]months?\b|\bover (?:a|1) year\b/.test(text);
}

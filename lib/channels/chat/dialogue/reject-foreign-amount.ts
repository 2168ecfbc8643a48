import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { isSymbolOfCurrency } from "@/lib/shared/money/currency-symbols";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import type { ParsedMessage } from "../parsed-message";

const CURRENCY_CODES = new Set(Intl.supportedValuesOf("currency"));

const SYMBOLS_BY_WORD = new Map([
  ["dollar", "$"],
  ["buck", "$"],
  ["euro", "€"],
  ["pound", "£"],
  ["quid", "£"],
  ["yen", "¥"],
  ["rupee", "₹"],
  ...["usd", "eur", "gbp", "aud", "cad"].map((code) => [code, code] as const),
]);

/** A currency symbol next to a digit, with an optional country prefix: €450, 450 €, CA$450. */
const CURRENCY_SYMBOL_PATTERN =
  /(?:\b(?:us|ca|au?|nz|hk|mx|r)(?=\$))?\p{Sc}(?= ?\d)|(?<=\d ?)\p{Sc}/gu;
const WORD_AFTER_DIGIT = /(?<=\d ?)[a-z]+?(?=s?\b)/g;
/** Upper case only, because codes such as ALL and TRY are also English words. */
const CURRENCY_CODE_PATTERN = /(?<=\d ?)[A-Z]{3}\b|\b[A-Z]{3}(?= ?\d)/g;

function hasForeignCurrency(message: string, currency: string): boolean {
  const text = toCanonicalText(message);
  const words = text.match(WORD_AFTER_DIGIT) ?? [];
  const codes = /[a-z]/.test(message) ? (message.match(CURRENCY_CODE_PATTERN) ?? []) : [];
  return [
    ...(text.match(CURRENCY_SYMBOL_PATTERN) ?? []),
    ...words.flatMap((word) => SYMBOLS_BY_WORD.get(word) ?? []),
    ...codes.filter((code) => CURRENCY_CODES.has(code)),
  ].some((symbol) => !isSymbolOfCurrency(symbol, currency));
}

/** The rules and the model both extract a bare number, which tools take in the business's currency. */
export function rejectForeignAmount(
  interpretation: InterpreterResult,
  { message, business: { currency } }: ParsedMessage,
): InterpreterResult {
  const { proposal } = interpretation;
  if (proposal.kind !== "invoke" || !hasForeignCurrency(message, currency)) return interpretation;
  // A dispute is always accepted. Without `amount` it covers the whole balance.
  if (proposal.tool === "record_dispute") {
    const entries = Object.entries(proposal.arguments).filter(([name]) => name !== "amount");
    return { ...interpretation, proposal: { ...proposal, arguments: Object.fromEntries(entries) } };
  }
  if (proposal.tool !== "pay" && proposal.tool !== "record_agreement") return interpretation;
  const error = createErrorWithReason(
    "INPUT_SCHEMA_VIOLATION",
    `Please give the amount in ${currency}.`,
  );
  return { proposal: { kind: "refuse", error } };
}

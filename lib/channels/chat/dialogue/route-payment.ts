import type { InterpreterResult } from "@/lib/runtime/chat/interpreter";
import type { ParsedMessage } from "../parsed-message";
import type { ChatIntent } from "../parsing/parse-message";
import { proposeInvocation, routeIfVerified } from "./route-billing";

const STOP_AUTOPAY = /\b(?:stop|cancel|end|disable|turn off)\b.{0,20}\bauto(?:matic)?[ -]?pay/i;
const PAY_NOW = /\bpay\b.{0,30}\b(?:now|today|by card|online)\b|\bmake a payment\b/i;
const RESCHEDULE_INSTALLMENT =
  /(?<!\b(?:not|don['’]?t) (?:want to )?)\b(?:move|postpone|push|delay|reschedule|change(?=.*\b(?:date|day)\b))\b(?:(?!appointment|visit).){0,30}\b(?:payment|instal+ment)\b(?! (?:plan|method))/i;
const NEGATION = /\b(?:not|never|cannot|(?:do|ca|wo|did)n['’]?t)\b/i;
const PLAN_KEYWORDS = /\b(?:month(?:ly)?|weekly|plan|rest)\b/i;
const PRIORITY_INTENTS: ChatIntent[] = ["dispute", "stop_contact", "person"];

/** Routes to `pay`, `stop_autopay` or `reschedule_installment`. Each only produces a preview. */
export function routePayment(parsed: ParsedMessage): InterpreterResult | null {
  const { message, analysis } = parsed;
  if (RESCHEDULE_INSTALLMENT.test(message) && !PRIORITY_INTENTS.includes(analysis.act)) {
    const { date, ordinal = 0 } = analysis;
    const input = { new_date: date, payment_number: ordinal > 0 ? ordinal : undefined };
    return routeIfVerified(parsed, proposeInvocation("reschedule_installment", input));
  }
  if (NEGATION.test(message)) return null;
  if (STOP_AUTOPAY.test(message)) return routeIfVerified(parsed, proposeInvocation("stop_autopay"));
  const isAboutMoney = analysis.act === "billing" || analysis.act === "inform";
  const isPlan = analysis.payments !== undefined || PLAN_KEYWORDS.test(message);
  return isAboutMoney && !isPlan && PAY_NOW.test(message)
    ? routeIfVerified(parsed, proposeInvocation("pay", { amount: analysis.amount }))
    : null;
}

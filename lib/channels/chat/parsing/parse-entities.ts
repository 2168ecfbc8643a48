import { parseCalendarExpressions, summarizeCalendar } from "./calendar";
import type { CalendarParseResult } from "./calendar-expression";
import type { MessageEntities, MessageInput } from "./message-analysis";
import { parseChoice, parseQuantity } from "./parse-choice";
import {
  parsePaymentFrequency,
  parsePaymentTerms,
  parseUnitlessPaymentTerm,
} from "./parse-payment-terms";

export interface ParsedEntities extends CalendarParseResult {
  entities: MessageEntities;
}

/** Parses money, list positions, dates, times and quantities. `text` is canonical. */
export function parseEntities(
  text: string,
  { message, waitingFor, now, isAboutPlan }: MessageInput,
): ParsedEntities {
  // Each parser removes its matches from `rest`, so that no number is parsed twice.
  const paymentTerms = parsePaymentTerms(text);
  // With options pending, "the second" is a position, but "the 2nd" is a date.
  const choice = parseChoice(
    paymentTerms.rest,
    waitingFor === "selection" && !/the \d/i.test(message),
  );
  // In "Not 3 payments, can I do 6?", the unit appears only once.
  const hasNoPaymentTerm = (paymentTerms.amount ?? paymentTerms.payments) === undefined;
  const dates =
    hasNoPaymentTerm && (isAboutPlan === true || paymentTerms.mentionsNumber)
      ? parseCalendarExpressions(choice.rest, now, { includesTimes: false })
      : undefined;
  const unitless = dates && parseUnitlessPaymentTerm(choice.number?.toString() ?? dates.rest);
  const { amount, payments } = unitless ?? paymentTerms;
  // A bare number that answers a question may be an hour.
  const isBareAnswer = waitingFor === "input" && choice.number !== undefined && choice.rest === "";
  const calendar =
    dates && unitless
      ? { ...dates, rest: unitless.rest }
      : parseCalendarExpressions(isBareAnswer ? text : choice.rest, now);
  const rest = isBareAnswer ? "" : calendar.rest;
  const { date, time, bound, partOfDay } = summarizeCalendar(calendar);
  const frequency = parsePaymentFrequency(text);
  return {
    ...calendar,
    rest,
    entities: {
      date,
      time,
      bound,
      partOfDay,
      ordinal: choice.ordinal,
      number: choice.number ?? parseQuantity(rest),
      amount,
      payments,
      frequency: frequency === "monthly" && !isAboutPlan ? undefined : frequency,
    },
  };
}

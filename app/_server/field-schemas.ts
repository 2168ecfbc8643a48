import { z } from "zod";
import { formatMoney, MAX_AMOUNT_MINOR, parseMoney } from "@/lib/shared/money/money";
import { INVALID_PHONE_MESSAGE, parsePhone, PhoneInput } from "@/lib/shared/text/contact-details";
import { addMonths } from "@/lib/shared/time/calendar-date";
import type { BusinessLocale } from "./parse-form";

// Field schemas for the `form` option of `defineRoute`. A blank field is parsed as `undefined`, so
// use `.optional()` to allow it, or `.nullable().default(null)` to store it as null.

export const MAX_TEXT_CHARS = 500;

const RELOAD_MESSAGE = "Reload the page and try again.";

export const Id = z.string().min(1).max(100);

export const NonNegativeInteger = z.int32("Give a whole number.").min(0, "Give a whole number.");

/** The `nonce` field. */
export const IdempotencyKey = z
  .string("Give a nonce: any text that is new for each request.")
  .max(100);

/** The `version` field, from `calculateVersion`. A row's counter is a `NonNegativeInteger`. */
export const Version = z.string(RELOAD_MESSAGE).max(100, RELOAD_MESSAGE);

export function createTextSchema(requiredMessage: string, maxChars = MAX_TEXT_CHARS): z.ZodString {
  return z
    .string(requiredMessage)
    .trim()
    .min(1, requiredMessage)
    .max(maxChars, `Use at most ${maxChars} characters.`);
}

export const Note = createTextSchema("Write a note that says why.");

/** Parses a positive amount in major units to minor units. */
export function createMoneySchema({ currency }: BusinessLocale): z.ZodType<number> {
  const message = `Enter an amount such as 45 or 45.50, above zero and up to ${formatMoney(MAX_AMOUNT_MINOR, currency)}.`;
  return z
    .union([z.string(), z.number()], message)
    .transform((amount) => parseMoney(amount, currency))
    .pipe(z.number(message).positive(message));
}

/** `createMoneySchema`, but 0 is valid. */
export function createNonNegativeMoneySchema({ currency }: BusinessLocale): z.ZodType<number> {
  const message = "Enter an amount such as 45 or 45.50, or 0.";
  return z
    .union([z.string(), z.number()], message)
    .transform((amount) => parseMoney(amount, currency))
    .pipe(z.number(message));
}

/** Parses a phone number to E.164. */
export function createPhoneSchema({ country }: BusinessLocale): z.ZodType<string> {
  return PhoneInput.transform((text) => parsePhone(text, country)).pipe(
    z.string(INVALID_PHONE_MESSAGE),
  );
}

/** An earlier date is assumed to have a mistyped year. */
const MIN_DATE = "1990-01-01";

function createDateRangeSchema(min: string, max: string, message: string): z.ZodType<string> {
  return z.iso
    .date("Enter a real date.")
    .pipe(z.string().refine((date) => date >= min && date <= max, message));
}

export function createPastDateSchema({ today }: BusinessLocale): z.ZodType<string> {
  return createDateRangeSchema(MIN_DATE, today, "Enter a date from 1990 up to today.");
}

export function createFutureDateSchema({ today }: BusinessLocale): z.ZodType<string> {
  const message = "Enter a date from today to a year ahead.";
  return createDateRangeSchema(today, addMonths(today, 12), message);
}

export function createDueDateSchema({ today }: BusinessLocale): z.ZodType<string> {
  const message = "Enter a date from 1990 to a year ahead.";
  return createDateRangeSchema(MIN_DATE, addMonths(today, 12), message);
}

const INVALID_ZIP_MESSAGE = "Enter a ZIP code of five digits.";

/** Parses ZIP or ZIP+4 to five digits. */
export const ZipCode = z
  .string(INVALID_ZIP_MESSAGE)
  .trim()
  .regex(/^\d{5}(-?\d{4})?$/, INVALID_ZIP_MESSAGE)
  .transform((zip) => zip.slice(0, 5));

import { isSupportedCountry, parsePhoneNumberFromString } from "libphonenumber-js/min";
import { z } from "zod";

export const PersonName = z
  .string({ error: "Enter a name." })
  .trim()
  .max(100, "Use at most 100 characters for a name.")
  .regex(/\p{L}/u, "Enter a name.")
  .transform((name) => name.normalize("NFC").replace(/[\s\p{Cc}]+/gu, " "));

export const PhoneInput = z
  .string({ error: "Enter a phone number." })
  .max(40, "That phone number is too long.");

export const INVALID_PHONE_MESSAGE =
  "Enter a phone number with its area code, such as 617-555-0100.";

/** Returns E.164, or null if `text` is not a possible number in `country`. */
export function parsePhone(text: string, country: string): string | null {
  const phone = parsePhoneNumberFromString(text, isSupportedCountry(country) ? country : undefined);
  return phone?.isPossible() ? phone.number : null;
}

export function formatPhone(e164: string, country: string): string {
  const phone = parsePhoneNumberFromString(e164);
  if (!phone) return e164;
  return phone.country === country ? phone.formatNational() : phone.formatInternational();
}

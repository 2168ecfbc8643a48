import { customAlphabet } from "nanoid";

/** Excludes vowels, which could form words, and visually ambiguous characters. */
export const CODE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ";

/** 12 characters from an alphabet of 27 give 57 bits, too many to guess under the rate limit. */
export const STATEMENT_CODE_LENGTH = 12;

/** A statement code in free text. It needs a letter, which excludes card and phone numbers. */
export const STATEMENT_CODE_PATTERN = new RegExp(
  String.raw`\b(?!\d{4}[- ]?\d{4}[- ]?\d{4})(?:[${CODE_ALPHABET}]{4}[- ]?){2}[${CODE_ALPHABET}]{4}\b`,
  "gi",
);

const generateRandomCode = customAlphabet(CODE_ALPHABET, 8);

/** A public identifier, such as `APT-7K3M9QXD`. */
export function generateReference(prefix: string): string {
  return `${prefix}-${generateRandomCode()}`;
}

export function normalizeCode(text: string): string {
  return text.toUpperCase().replace(/[^0-9A-Z]/g, "");
}

/** Accepts any case, spaces or dashes, with or without `prefix`. */
export function normalizeReference(prefix: string, text: string): string {
  const bare = normalizeCode(text);
  return `${prefix}-${bare.startsWith(prefix) ? bare.slice(prefix.length) : bare}`;
}

import { customAlphabet } from "nanoid";
import { z } from "zod";
import type { DbClient } from "@/lib/platform/db/client";
import { CODE_ALPHABET, STATEMENT_CODE_LENGTH } from "@/lib/shared/text/reference";

export const generateClaimCode: () => string = customAlphabet(CODE_ALPHABET, STATEMENT_CODE_LENGTH);

export function formatClaimCode(code: string): string {
  return code.replace(/(.{4})(?=.)/g, "$1-");
}

/** "account ending 4321", or "account" for an empty `last4`. */
export function formatAccountLabel({ last4 }: { last4: string }): string {
  return last4 === "" ? "account" : `account ending ${last4}`;
}

export function getAccountPath(accountId: string): string {
  return `/staff/accounts/${accountId}`;
}

const generateAccountDigits = customAlphabet("0123456789", 8);

/** The result may be taken, so the caller handles a conflict. */
export const generateUncheckedAccountNumber = (): string => `D${generateAccountDigits()}`;

/**
 * Returns `count` distinct unused numbers. The digits are random, because the last four verify the holder. The prefix prevents a collision
 * with a numeric account number in a later import.
 */
export async function generateAccountNumbers(db: DbClient, count: number): Promise<string[]> {
  const numbers = new Set<string>();
  while (numbers.size < count) {
    while (numbers.size < count) numbers.add(generateUncheckedAccountNumber());
    const where = { number: { in: [...numbers] } };
    for (const { number } of await db.account.findMany({ where, select: { number: true } }))
      numbers.delete(number);
  }
  return [...numbers];
}

export async function generateAccountNumber(db: DbClient): Promise<string> {
  return z.tuple([z.string()]).parse(await generateAccountNumbers(db, 1))[0];
}

/** Returns the empty string if `accountNumber` has fewer than four digits. */
function getLast4(accountNumber: string): string {
  const digits = accountNumber.replace(/\D/g, "");
  return digits.length < 4 ? "" : digits.slice(-4);
}

/** The columns that a new account needs in addition to its `accountNumber`. */
export function generateAccountIdentifiers(accountNumber: string): {
  last4: string;
  claimCode: string;
} {
  return { last4: getLast4(accountNumber), claimCode: generateClaimCode() };
}

export const AccountNumber = z
  .string({ error: "Enter an account number." })
  .trim()
  .max(40, "An account number can have at most 40 characters.")
  .regex(/[\p{L}\p{N}]/u, "An account number needs a letter or a digit.");

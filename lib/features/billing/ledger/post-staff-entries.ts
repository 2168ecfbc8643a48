// The checks that every ledger form of the staff pages shares.
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { formatMoney, MAX_AMOUNT_MINOR } from "@/lib/shared/money/money";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import type { AccountWithSettings } from "../accounts/account-snapshot";
import { LEDGER_ENTRY_TYPES, type EntryType } from "./entry-types";
import type { NewLedgerEntry } from "./ledger-repository";
import { postLedgerEntries } from "./post-ledger-entry";

/** Well within the balance's 32-bit column. */
const MAX_BALANCE_MINOR = 10 * MAX_AMOUNT_MINOR;

export const OWNER_ONLY_ERROR = toFailure(
  "FORBIDDEN",
  "Only an owner can give or void a credit or a write-off, or void a charge or an insurer's shortfall that is a day old or was imported.",
);

export const ALREADY_VOIDED_ERROR = toFailure(
  "RECORD_CHANGED",
  "This entry has already been voided. Nothing more was posted.",
);

export function canPostEntry({ role }: UserActor, type: EntryType): boolean {
  return role === "owner" || (type !== "write_off" && type !== "credit");
}

/** Null if `sourceKey` is unused. Otherwise a success if it has the values of `entry`, or a failure. */
export async function findRepeatResult(
  db: DbClient,
  entry: NewLedgerEntry,
  currency: string,
): Promise<Result | null> {
  const { type, amountMinor, sourceKey, correctsId = null, method = null } = entry;
  const existing = await db.ledgerEntry.findUnique({ where: { sourceKey } });
  if (!existing) return null;
  const isSame =
    existing.type === type &&
    Math.abs(existing.amountMinor) === amountMinor &&
    existing.description === entry.description &&
    existing.method === method &&
    existing.correctsId === correctsId &&
    (correctsId !== null || existing.effectiveDate === entry.effectiveDate);
  return isSame
    ? SUCCESS
    : toFailure(
        "RECORD_CHANGED",
        `This form has already posted ${formatMoney(Math.abs(existing.amountMinor), currency)} (${existing.description}). Nothing more was posted. Send it again if this is another entry.`,
      );
}

/** Posts all of `entries`, or fails. `amountField` is the form field that a limit's error names. */
export async function postStaffEntries(
  context: CommandContext<UserActor>,
  { account, business }: AccountWithSettings,
  entries: NewLedgerEntry[],
  amountField = "amount",
): Promise<Result> {
  const formatAmount = (minor: number): string => formatMoney(minor, business.currency);
  if (!entries.every(({ type }) => canPostEntry(context.actor, type))) return OWNER_ONLY_ERROR;
  const newBalanceMinor = entries.reduce(
    (totalMinor, { type, amountMinor, correctsId }) =>
      totalMinor + LEDGER_ENTRY_TYPES[type].sign * (correctsId ? -amountMinor : amountMinor),
    account.balanceMinor,
  );
  // A contractual write-off is limited by its claim, so it can leave a prepaid account in credit.
  const isContractual = entries.some(({ type }) => type === "insurance");
  const writeOff = entries.find(({ type, correctsId }) => type === "write_off" && !correctsId);
  if (writeOff && !isContractual && newBalanceMinor < 0)
    return toFieldFailure(
      amountField,
      `Write off no more than the balance of ${formatAmount(newBalanceMinor + writeOff.amountMinor)}.`,
    );
  if (Math.abs(newBalanceMinor) > MAX_BALANCE_MINOR)
    return toFieldFailure(amountField, `A balance cannot pass ${formatAmount(MAX_BALANCE_MINOR)}.`);
  const postedIds = await postLedgerEntries(context, entries);
  return postedIds.length === entries.length ? SUCCESS : ALREADY_VOIDED_ERROR;
}

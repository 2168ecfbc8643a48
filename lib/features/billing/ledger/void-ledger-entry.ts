import { randomUUID } from "node:crypto";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  getAccountWithSettings,
  lockAccount,
  type AccountWithSettings,
} from "../accounts/account-snapshot";
import { executeAccountCommand } from "../accounts/execute-account-command";
import { buildReplacements, type VoidTarget } from "./build-replacements";
import { listEntriesNamingCharge } from "./charge-repository";
import { isChargeType } from "./entry-types";
import type { LedgerEntry, NewLedgerEntry } from "./ledger-repository";
import {
  ALREADY_VOIDED_ERROR,
  findRepeatResult,
  OWNER_ONLY_ERROR,
  postStaffEntries,
} from "./post-staff-entries";
import {
  buildContractualSourceKey,
  buildFormSourceKey,
  buildReplacementSourceKey,
  PROCESSOR_SOURCE_PREFIX,
} from "./source-keys";
import { hasVoidPermission } from "./void-permission";

interface VoidInput {
  entryId: string;
  note: string;
  nonce: string;
  /** Posts a replacement with this amount and the original's other values. */
  correctedMinor?: number;
}

interface VoidCandidate extends VoidTarget {
  correction: LedgerEntry | null;
}

/** Null if the entry is missing or is a correction. */
export async function findVoidCandidate(
  { db }: Pick<AppContext, "db">,
  accountId: string,
  entryId: string,
): Promise<VoidCandidate | null> {
  const row = await db.ledgerEntry.findFirst({
    where: { id: entryId, accountId, correctsId: null },
    include: { correction: true },
  });
  if (!row) return null;
  const { correction, ...entry } = row;
  const writeOff = await db.ledgerEntry.findFirst({
    where: { sourceKey: buildContractualSourceKey(entry), correction: null },
  });
  const namingEntries = isChargeType(entry.type) ? await listEntriesNamingCharge(db, entry) : [];
  const dependentEntries = namingEntries.filter(
    ({ type, chargeIds }) => type !== "payment" && chargeIds.length === 1,
  );
  return { entry, correction, writeOff, dependentEntries };
}

/** A repeat succeeds only if its `correctedMinor` is the one that was posted. */
async function verifyRepeatedAmount(
  db: DbClient,
  { entryId, correctedMinor }: VoidInput,
): Promise<Result> {
  const sourceKey = buildReplacementSourceKey(entryId);
  const replacement = await db.ledgerEntry.findUnique({ where: { sourceKey } });
  const postedMinor = replacement ? Math.abs(replacement.amountMinor) : undefined;
  return postedMinor === correctedMinor ? SUCCESS : ALREADY_VOIDED_ERROR;
}

/** Posts the inverse of an entry, dated today, with `correctsId` set to `entryId`. */
export function voidLedgerEntry(
  rootContext: RootContext<UserActor>,
  accountId: string,
  input: VoidInput,
): Promise<Result> {
  return executeAccountCommand(rootContext, accountId, (context, snapshot) =>
    applyVoid(context, snapshot, input),
  );
}

/** `voidLedgerEntry` for each of `entryIds`, in order, within the caller's command. */
export async function voidLedgerEntries(
  context: CommandContext<UserActor>,
  accountId: string,
  entryIds: string[],
  note: string,
): Promise<Result> {
  await lockAccount(context.db, accountId);
  for (const entryId of entryIds) {
    const snapshot = await getAccountWithSettings(context.db, accountId);
    const result = await applyVoid(context, snapshot, { entryId, note, nonce: randomUUID() });
    if (!result.ok) return result;
  }
  return SUCCESS;
}

/** Requires the account's lock. */
async function applyVoid(
  context: CommandContext<UserActor>,
  snapshot: AccountWithSettings,
  input: VoidInput,
): Promise<Result> {
  const { entryId, note, nonce, correctedMinor } = input;
  const accountId = snapshot.account.id;
  const { db, actor, now } = context;
  const candidate = await findVoidCandidate(context, accountId, entryId);
  if (!candidate) return toFailure("NOT_FOUND", "There is no such entry to void.");
  const { entry, writeOff } = candidate;
  if (entry.sourceKey.startsWith(PROCESSOR_SOURCE_PREFIX))
    return toFailure(
      "RECORD_CHANGED",
      "This money moved through Stripe, so only a refund can take it back.",
    );
  if (!hasVoidPermission(actor, entry, now)) return OWNER_ONLY_ERROR;
  const buildCorrection = (voided: LedgerEntry, sourceKey: string): NewLedgerEntry => ({
    accountId,
    type: voided.type,
    amountMinor: Math.abs(voided.amountMinor),
    description: `${voided.description}: ${note}`,
    effectiveDate: getLocalDate(now, snapshot.business.timeZone),
    method: voided.method,
    sourceKey,
    correctsId: voided.id,
  });
  const correction = buildCorrection(entry, buildFormSourceKey(accountId, nonce));
  const repeatResult = await findRepeatResult(db, correction, snapshot.business.currency);
  if (repeatResult) return repeatResult.ok ? verifyRepeatedAmount(db, input) : repeatResult;
  if (candidate.correction) return ALREADY_VOIDED_ERROR;
  if (correctedMinor === Math.abs(entry.amountMinor))
    return toFieldFailure("correctedAmount", "That is the amount that the entry already has.");
  // Without the charge, those entries would pay other charges or become the customer's credit.
  if (correctedMinor === undefined && candidate.dependentEntries.length > 0)
    return toFailure(
      "RECORD_CHANGED",
      "Insurance, a credit or a write-off is posted on this charge. Void that first, or enter a corrected amount.",
    );
  const entries = [correction];
  if (writeOff) entries.push(buildCorrection(writeOff, buildContractualSourceKey(correction)));
  if (correctedMinor !== undefined) {
    const replacements = await buildReplacements(context, snapshot, candidate, correctedMinor);
    if (!replacements.ok) return replacements;
    entries.push(...replacements.data);
  }
  return postStaffEntries(context, snapshot, entries, "correctedAmount");
}

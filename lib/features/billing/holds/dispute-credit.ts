// The credit that an upheld dispute posts.
import type { CustomerRequestRecord } from "@/lib/features/requests";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { SUCCESS, toFieldFailure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getAccountWithSettings } from "../accounts/account-snapshot";
import { postLedgerEntry } from "../ledger/post-ledger-entry";
import { buildCreditSourceKey } from "../ledger/source-keys";
import { getAccountRecords } from "../state/account-records";
import { allocateLedger } from "../state/allocate-ledger";
import { getCustomerShareMinor, listActiveHolds } from "./resolve-hold-request";

/** For a dispute with no amount, the customer's share less what other open requests can credit. */
export async function getMaxCreditMinor(
  db: DbClient,
  { kind, hold, accountId }: CustomerRequestRecord,
): Promise<number> {
  if (kind !== "dispute" || accountId === null) return 0;
  if (hold?.amountMinor) return hold.amountMinor;
  const { account } = await getAccountWithSettings(db, accountId);
  const otherMinor = (await listActiveHolds(db, accountId, "dispute"))
    .filter(({ customerRequest }) => customerRequest !== null)
    .reduce((total, { amountMinor }) => total + (amountMinor ?? 0), 0);
  return Math.max(0, getCustomerShareMinor(account.allocation) - otherMinor);
}

/**
 * The disputed charges outside the live plan. A credit that named no charge would lower the plan's
 * older charges, and leave these due.
 */
async function listCreditedChargeIds(db: DbClient, accountId: string): Promise<string[]> {
  const records = await getAccountRecords(db, accountId);
  if (!records.plan) return [];
  const coveredIds = new Set(records.plan.chargeIds);
  return allocateLedger(records)
    .charges.filter(({ id, disputedMinor }) => disputedMinor > 0 && !coveredIds.has(id))
    .map(({ id }) => id);
}

/** Requires the account's lock, and that the hold of `request` is still active. */
export async function postDisputeCredit(
  context: CommandContext,
  request: CustomerRequestRecord,
  amountMinor: number | undefined,
): Promise<Result> {
  const { db, now } = context;
  const { accountId } = request;
  const { currency, timeZone } = await readSettings(db);
  const maxMinor = await getMaxCreditMinor(db, request);
  if (accountId === null || amountMinor === undefined || amountMinor > maxMinor)
    return toFieldFailure(
      "credit",
      `Enter an amount to credit, up to the ${formatMoney(maxMinor, currency)} in dispute.`,
    );
  await postLedgerEntry(context, {
    accountId,
    type: "credit",
    amountMinor,
    chargeIds: await listCreditedChargeIds(db, accountId),
    description: `Dispute ${request.reference} upheld`,
    effectiveDate: getLocalDate(now, timeZone),
    sourceKey: buildCreditSourceKey(request.id),
  });
  return SUCCESS;
}

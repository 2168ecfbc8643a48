import { calculateVersion } from "@/lib/platform/commands/version";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Page } from "@/lib/platform/db/pagination";
import { toFailure } from "@/lib/shared/result";
import type { AccountSnapshot } from "../accounts/account-snapshot";
import { getAccountRecords } from "../state/account-records";
import { allocateLedger } from "../state/allocate-ledger";
import type { ChargeAllocation } from "../state/allocation";
import { CHARGE_PAGE_SIZE, listChargePage } from "../state/allocation-cache";
import type { LedgerEntry } from "./ledger-repository";
import { buildReplacementSourceKey, getReplacedEntryId } from "./source-keys";

export const CHARGE_NOT_FOUND_ERROR = toFailure(
  "NOT_FOUND",
  "That charge is not on this account, or has been voided.",
);

export interface ChargeDetails extends ChargeAllocation {
  /** `Charge.insuranceMinor`: the estimate before any posting. */
  insuranceMinor: number;
  entry: LedgerEntry;
  hasInsurancePostings: boolean;
  /** False once insurers' postings have settled the whole claim. */
  isEstimateEditable: boolean;
  /** Changes with the due date, the estimate and the insurers' postings. */
  version: string;
}

/** It reads the whole ledger. */
export async function listAllCharges(db: DbClient, accountId: string): Promise<ChargeAllocation[]> {
  return allocateLedger(await getAccountRecords(db, accountId)).charges;
}

/** One page of the account's charges, unsettled ones first. */
export async function listChargeRows(
  { db }: Pick<AppContext, "db">,
  { id, allocation }: AccountSnapshot,
  page = 1,
): Promise<Page<ChargeAllocation>> {
  const nextPage = page * CHARGE_PAGE_SIZE < allocation.chargeCount ? page + 1 : null;
  return { rows: await listChargePage(db, id, page), page, nextPage };
}

/** The id of `entry`, and of each voided entry that it replaces. */
async function listRevisionIds(db: DbClient, entry: LedgerEntry): Promise<string[]> {
  const id = getReplacedEntryId(entry);
  if (id === undefined) return [entry.id];
  const replaced = await db.ledgerEntry.findUniqueOrThrow({ where: { id } });
  return [entry.id, ...(await listRevisionIds(db, replaced))];
}

/** `entryId`, or the id of its last replacement. */
export async function getLatestRevisionId(db: DbClient, entryId: string): Promise<string> {
  const sourceKey = buildReplacementSourceKey(entryId);
  const replacement = await db.ledgerEntry.findUnique({ where: { sourceKey } });
  return replacement ? getLatestRevisionId(db, replacement.id) : entryId;
}

/** The unvoided entries whose `chargeIds` name `charge`, or a charge that it replaces. */
export async function listEntriesNamingCharge(
  db: DbClient,
  charge: LedgerEntry,
): Promise<LedgerEntry[]> {
  const chargeIds = { hasSome: await listRevisionIds(db, charge) };
  return db.ledgerEntry.findMany({
    where: { accountId: charge.accountId, chargeIds, correctsId: null, correction: null },
    orderBy: { id: "asc" },
  });
}

/** Null if the charge is missing, voided or on another account. */
export async function findCharge(
  { db }: Pick<AppContext, "db">,
  accountId: string,
  chargeId: string,
): Promise<ChargeDetails | null> {
  const row = await db.charge.findFirst({
    where: { id: chargeId, accountId, entry: { correction: null } },
    include: { entry: true },
  });
  if (!row) return null;
  const isMatch = ({ id }: ChargeAllocation): boolean => id === chargeId;
  const charge =
    (await listChargePage(db, accountId)).find(isMatch) ??
    (await listAllCharges(db, accountId)).find(isMatch);
  if (!charge) return null;
  const postingIds = (await listEntriesNamingCharge(db, row.entry))
    .filter(({ type }) => type === "insurance")
    .map(({ id }) => id);
  return {
    ...charge,
    insuranceMinor: row.insuranceMinor,
    entry: row.entry,
    hasInsurancePostings: postingIds.length > 0,
    isEstimateEditable: postingIds.length === 0 || charge.insuranceClaimMinor > 0,
    version: calculateVersion([row.dueDate, row.insuranceMinor, postingIds]),
  };
}

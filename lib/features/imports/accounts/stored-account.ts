// The stored state that a file's account is compared with.
import { z } from "zod";
import { IMPORT_SOURCE_PREFIX } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { REVIEW_REASONS } from "../import-report";

/** A `FileCharge` as a later file is compared with it. The lines of one `reference` are summed. */
const BaselineItem = z.object({
  reference: z.string().nullable(),
  serviceDate: z.string(),
  dueDate: z.string().nullable(),
  amountMinor: z.int(),
  insuranceMinor: z.int(),
  /** The charges that were posted for `reference`. */
  chargeIds: z.array(z.string()),
});
export type BaselineItem = z.infer<typeof BaselineItem>;

/** The last file whose balance was applied or decided. The sum of `items` is that balance. */
const Baseline = z.object({ asOf: z.string(), items: z.array(BaselineItem) });
export type Baseline = z.infer<typeof Baseline>;

/** An `ImportedAccount` row. */
const ImportHistory = z.object({
  accountId: z.string(),
  importId: z.string(),
  paidMinor: z.int(),
  paidAtDateMinor: z.int(),
  paidAgreedMinor: z.int(),
  declinedMinor: z.int().nullable(),
  callConsent: z.boolean().nullable(),
  baseline: Baseline.nullable(),
  fileBalancesMinor: z.array(z.int()),
});
export type ImportHistory = z.infer<typeof ImportHistory>;

const ImportedCharge = z.object({
  id: z.string(),
  amountMinor: z.int(),
  dueDate: z.string().nullable(),
  insuranceMinor: z.int(),
  /** The part of `insuranceMinor` that local insurer postings paid or moved to the customer. */
  settledMinor: z.int(),
});
export type ImportedCharge = z.infer<typeof ImportedCharge>;

const StoredAccount = z.object({
  id: z.string(),
  number: z.string(),
  firstName: z.string(),
  lastName: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  zip: z.string().nullable(),
  minimumMonthlyMinor: z.int().nullable(),
  balanceMinor: z.int(),
  hasCallConsent: z.boolean(),
  hasLivePlan: z.boolean(),
  /** The holder's email, if staff marked it as belonging to someone else. */
  unlinkedEmail: z.string().nullable(),
  holds: z.array(z.string()),
  /** Null if there is no open review. */
  openReasons: z.array(z.enum(REVIEW_REASONS)).nullable(),
  history: ImportHistory.nullable(),
  /** Not voided, oldest first. */
  charges: z.array(ImportedCharge),
  /** The ledger balance on `asOf`. */
  atDateMinor: z.int(),
  /** The total of local payments and credits, and its part up to `asOf`. */
  paidMinor: z.int(),
  paidAtDateMinor: z.int(),
  /** True if there are ledger entries and all are after `asOf`. */
  startsLater: z.boolean(),
  /** True if a local debit up to `asOf` may be absent from the file. */
  hasLocalCharge: z.boolean(),
});
export type StoredAccount = z.infer<typeof StoredAccount>;

/**
 * True if account `a` has an uncorrected, non-import debit up to `asOf` that is newer than its last
 * import. If that import's difference was withheld or declined, an older debit also counts.
 */
function buildLocalChargeCondition(asOf: string): Prisma.Sql {
  return Prisma.sql`EXISTS (
    SELECT FROM "LedgerEntry" e LEFT JOIN "Import" last ON last.id = history."importId"
    WHERE e."accountId" = a.id AND e."amountMinor" > 0 AND e."effectiveDate" <= ${asOf}
      AND NOT starts_with(e."sourceKey", ${IMPORT_SOURCE_PREFIX})
      AND NOT EXISTS (SELECT FROM "LedgerEntry" WHERE "correctsId" = e.id AND "effectiveDate" <= ${asOf})
      AND (last.id IS NULL OR e."effectiveDate" > last."asOf" OR e."recordedAt" > last."finishedAt"
        OR history."declinedMinor" IS NOT NULL OR review."withheldMinor" <> 0))`;
}

/** Loads the accounts with `accountIds`, by id. `OFFSET 0` keeps each lookup an index scan without table statistics. */
export async function loadStoredAccounts(
  db: DbClient,
  accountIds: string[],
  asOf: string,
): Promise<Map<string, StoredAccount>> {
  if (accountIds.length === 0) return new Map();
  const rows = await db.$queryRaw`
    SELECT a.id, a.number, a."firstName", a."lastName", a.email, a.phone, a.zip,
      a."minimumMonthlyMinor", a."balanceMinor", a."callConsentAt" IS NOT NULL AS "hasCallConsent",
      EXISTS (SELECT FROM "PaymentPlan" WHERE "accountId" = a.id AND status = 'live') AS "hasLivePlan",
      (SELECT email FROM "Person" WHERE id = a."holderId" AND "isUnlinked") AS "unlinkedEmail",
      ARRAY(SELECT kind::text FROM "Hold" WHERE "accountId" = a.id AND "liftedAt" IS NULL) AS holds,
      review.reasons AS "openReasons", to_json(history) AS history, ledger.*,
      ledger."hasLocalDebit" AND ${buildLocalChargeCondition(asOf)} AS "hasLocalCharge",
      (SELECT coalesce(json_agg(charge), '[]') FROM (
        SELECT e.id, e."amountMinor", c."dueDate", c."insuranceMinor",
          CASE WHEN ledger."hasInsurance" THEN (
            SELECT coalesce(sum(p."shortfallMinor" - p."amountMinor"), 0) FROM "LedgerEntry" p
            WHERE p."accountId" = a.id AND p.type = 'insurance' AND e.id = ANY(p."chargeIds")
              AND p."correctsId" IS NULL AND NOT EXISTS (SELECT FROM "LedgerEntry" WHERE "correctsId" = p.id))
          ELSE 0 END AS "settledMinor"
        FROM "LedgerEntry" e, LATERAL (SELECT * FROM "Charge" WHERE id = e.id OFFSET 0) c
        WHERE e."accountId" = a.id AND starts_with(e."sourceKey", ${IMPORT_SOURCE_PREFIX})
          AND NOT EXISTS (SELECT FROM "LedgerEntry" WHERE "correctsId" = e.id OFFSET 0)
        ORDER BY e."effectiveDate", e.id) charge) AS charges
    FROM unnest(${accountIds}::text[]) requested (id)
    CROSS JOIN LATERAL (SELECT * FROM "Account" WHERE id = requested.id OFFSET 0) a
    LEFT JOIN LATERAL (SELECT * FROM "ImportedAccount" WHERE "accountId" = a.id OFFSET 0) history ON true
    LEFT JOIN LATERAL (
      SELECT * FROM "ImportReview" WHERE "accountId" = a.id AND "decidedBy" IS NULL OFFSET 0) review ON true
    CROSS JOIN LATERAL (
      SELECT coalesce(sum("amountMinor") FILTER (WHERE "isByDate"), 0)::int AS "atDateMinor",
        coalesce(-sum("amountMinor") FILTER (WHERE "isPaid"), 0)::int AS "paidMinor",
        coalesce(-sum("amountMinor") FILTER (WHERE "isPaid" AND "isByDate"), 0)::int AS "paidAtDateMinor",
        coalesce(bool_or("isLocal" AND "amountMinor" > 0), false) AS "hasLocalDebit",
        coalesce(bool_or(type = 'insurance'), false) AS "hasInsurance",
        coalesce(bool_and(NOT "isByDate"), false) AS "startsLater"
      FROM (
        SELECT type, "amountMinor", "effectiveDate" <= ${asOf} AS "isByDate", "isLocal",
          "isLocal" AND "amountMinor" < 0 AS "isPaid"
        FROM "LedgerEntry", LATERAL (SELECT NOT starts_with("sourceKey", ${IMPORT_SOURCE_PREFIX}) AS "isLocal") source
        WHERE "accountId" = a.id) entries) ledger`;
  return new Map(
    z
      .array(StoredAccount)
      .parse(rows)
      .map((account) => [account.id, account]),
  );
}

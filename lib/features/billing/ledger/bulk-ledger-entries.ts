import type { CommandContext } from "@/lib/platform/context/app-context";
import type { Charge, LedgerEntry } from "@/lib/platform/db/generated/client";
import { buildRecordsetSql } from "@/lib/platform/db/recordset-sql";

/** A charge, or a credit if `amountMinor` is negative. */
export type BulkLedgerEntry = Pick<
  LedgerEntry,
  "id" | "accountId" | "amountMinor" | "description" | "effectiveDate" | "sourceKey" | "chargeIds"
> &
  Pick<Charge, "dueDate" | "insuranceMinor" | "personId">;

/**
 * Unlike `postLedgerEntries` it emits no event and updates no payment plan, so `entries` must
 * exclude accounts with a live plan.
 */
export async function insertLedgerEntries(
  { db, now }: CommandContext,
  entries: BulkLedgerEntry[],
): Promise<void> {
  if (entries.length === 0) return;
  await db.$executeRaw`
    WITH source AS MATERIALIZED (
      SELECT * FROM json_to_recordset(${JSON.stringify(entries)}::json) AS entry(
        id text, "accountId" text, "amountMinor" int, description text, "effectiveDate" text,
        "sourceKey" text, "chargeIds" text[], "dueDate" text, "insuranceMinor" int, "personId" text)),
    charges AS (
      INSERT INTO "Charge" (id, "accountId", "dueDate", "insuranceMinor", "personId")
      SELECT id, "accountId", "dueDate", "insuranceMinor", "personId" FROM source WHERE "amountMinor" > 0)
    INSERT INTO "LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate",
      "recordedAt", "sourceKey", "chargeIds")
    SELECT id, "accountId",
      CASE WHEN "amountMinor" > 0 THEN 'charge' ELSE 'credit' END::"EntryType",
      "amountMinor", description, "effectiveDate", ${new Date(now)}, "sourceKey", "chargeIds"
    FROM source`;
}

export async function updateCharges(
  { db }: CommandContext,
  charges: Pick<Charge, "id" | "dueDate" | "insuranceMinor">[],
): Promise<void> {
  if (charges.length === 0) return;
  await db.$executeRaw`
    UPDATE "Charge" c SET "dueDate" = source."dueDate", "insuranceMinor" = source."insuranceMinor"
    FROM ${buildRecordsetSql("Charge", charges)} source WHERE c.id = source.id`;
}

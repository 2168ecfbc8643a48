import { z } from "zod";
import type { DbClient } from "@/lib/platform/db/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { getHoldPolicy } from "../holds/hold-policy";
import { resolveAllocations } from "../state/allocation-cache";
import { ACCOUNT_SNAPSHOT_COLUMNS_SQL, AccountSnapshotRow } from "./account-snapshot";

const GuarantorRow = AccountSnapshotRow.extend({ personId: z.string() });

/**
 * The `personIds` whose guarantor, as `loadGuarantorPayer` selects it, may be asked for a payment.
 * It takes at most two statements.
 */
export async function listPeopleWithBalanceDue(
  db: DbClient,
  personIds: string[],
): Promise<Set<string>> {
  if (personIds.length === 0) return new Set();
  const rows = await db.$queryRaw`
    SELECT p.id AS "personId", ${ACCOUNT_SNAPSHOT_COLUMNS_SQL}
    FROM "Person" p
    LEFT JOIN "Person" self ON self."userId" = p."userId" AND self."isSelf"
    JOIN (SELECT * FROM "Account" WHERE ${buildPublishedSql("Account")}) a
      ON a.id = coalesce(p."accountId", self."accountId",
        (SELECT id FROM "Account" WHERE "holderId" = coalesce(self.id, p.id)))
    WHERE p.id = ANY(${personIds})`;
  const accounts = await resolveAllocations(db, GuarantorRow.array().parse(rows));
  return new Set(
    accounts
      .filter((account) => account.allocation.payableMinor > 0)
      .filter((account) => !getHoldPolicy(account).hidesPaymentPrompts)
      .map(({ personId }) => personId),
  );
}

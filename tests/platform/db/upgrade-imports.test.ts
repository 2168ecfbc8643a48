import path from "node:path";
import { expect } from "vitest";
import { loadStoredAccounts } from "@/lib/features/imports/accounts/stored-account";
import { ImportReport } from "@/lib/features/imports/import-report";
import { connectDatabase } from "@/lib/platform/db/client";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { runSql } from "@/tests/support/database";
import { restoreBackupFile, test } from "./backup-fixtures";

test("a 0.1.0 import gets its file's balance as the baseline, and its open review keeps the file's", async ({
  databases,
  cleanup,
}) => {
  const url = await databases.createEmpty();
  const released = (await readMigrations()).filter(({ name }) => name < "20270110");
  await restoreBackupFile(path.join(import.meta.dirname, "releases/0.1.0.backup"), url, released);
  const [{ accountId, openingMinor }] = await runSql(
    url,
    `UPDATE "ImportReview" r SET "decidedBy" = NULL, "fileMinor" = 777, "withheldMinor" = 1
    RETURNING "accountId", (SELECT "amountMinor" FROM "LedgerEntry"
      WHERE "accountId" = r."accountId" AND starts_with("sourceKey", 'import:')) AS "openingMinor"`,
  );
  await applyMigrations(url);
  const db = connectDatabase(url, 2);
  cleanup.defer(() => db.$disconnect());

  expect(
    (await loadStoredAccounts(db, [accountId], "2027-03-01")).get(accountId).history,
  ).toMatchObject({
    baseline: { items: [{ amountMinor: openingMinor }] },
    fileBalancesMinor: [openingMinor, 777],
  });
  expect(await db.importReview.findUnique({ where: { accountId } })).toMatchObject({
    changeMinor: 777 - openingMinor,
    charges: [{ amountMinor: 777 }],
  });
  const { report } = await db.import.findFirstOrThrow({ where: { state: "done" } });
  expect(ImportReport.parse(report)).toMatchObject({
    lists: { raised: [] },
    skipped: [],
    remembered: {},
  });
});

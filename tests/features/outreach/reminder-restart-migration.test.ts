import { expect, onTestFinished, test } from "vitest";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { createTestDatabase, runSql } from "@/tests/support/database";

test("only a dispute that is still open at the upgrade restarts reminders", async () => {
  const database = await createTestDatabase({ migrated: false });
  onTestFinished(() => database.close());
  const { url } = database;
  const migrations = await readMigrations();
  const index = migrations.findIndex(({ name }) => name.endsWith("_reminder_restart"));
  await applyMigrations(url, migrations.slice(0, index));
  await runSql(
    url,
    `INSERT INTO "Account" (id, number, last4, "firstName", "lastName", "claimCode")
    VALUES ('a', '4321', '4321', 'Jordan', 'Lee', 'code')`,
  );
  await runSql(
    url,
    `INSERT INTO "Hold" (id, "accountId", kind, reason, "placedAt", "liftedAt")
    VALUES ('closed', 'a', 'dispute', '', now(), now()), ('open', 'a', 'dispute', '', now(), NULL)`,
  );
  await applyMigrations(url);
  expect(await runSql(url, `SELECT id FROM "Hold" WHERE "restartsReminders"`)).toEqual([
    { id: "open" },
  ]);
});

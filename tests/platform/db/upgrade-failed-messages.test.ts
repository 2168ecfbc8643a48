import { expect } from "vitest";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { runSql } from "@/tests/support/database";
import { test } from "./backup-fixtures";

test("emails that had already failed are in the inbox, and no other job is", async ({
  databases,
}) => {
  const url = await databases.createEmpty();
  await applyMigrations(
    url,
    (await readMigrations()).filter(({ name }) => name < "20270113"),
  );
  await runSql(
    url,
    `INSERT INTO "Person" (id, name, email) VALUES ('ana', 'Ana', 'ana@example.com')`,
  );
  await runSql(
    url,
    `INSERT INTO "Job" (id, type, state, subject, payload, "runAt")
     SELECT id, type, state::"JobState", '', '{"to": "ana@example.com", "heading": "Hello"}', now()
     FROM (VALUES ('failed', 'letter', 'failed'), ('sent', 'letter', 'done'),
       ('check', 'case_check', 'failed')) jobs (id, type, state)`,
  );
  await applyMigrations(url);
  expect(await runSql(url, `SELECT id, heading, address, name FROM "FailedMessage"`)).toEqual([
    { id: "failed", heading: "Hello", address: "ana@example.com", name: "Ana" },
  ]);
});

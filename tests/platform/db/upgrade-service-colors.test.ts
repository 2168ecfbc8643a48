import { expect } from "vitest";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { runSql } from "@/tests/support/database";
import { test } from "./backup-fixtures";

test("existing services get distinct colors, active ones first", async ({ databases }) => {
  const url = await databases.createEmpty();
  await applyMigrations(
    url,
    (await readMigrations()).filter(({ name }) => name < "20270113"),
  );
  await runSql(
    url,
    `INSERT INTO "Service" (id, name, position, "archivedAt", "durationMinutes", "stepMinutes",
       "priceMinor", "noticeMinutes", "horizonDays", "changeCutoffMinutes")
     SELECT n, n, n, CASE WHEN n = 1 THEN now() END, 30, 30, 0, 0, 30, 0 FROM generate_series(1, 11) n`,
  );
  await applyMigrations(url);
  const [archived, ...active] = await runSql(url, `SELECT color FROM "Service" ORDER BY position`);
  expect(new Set(active.map(({ color }) => color)).size).toBe(10);
  expect(archived.color).toBe("blue");
});

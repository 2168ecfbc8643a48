import { expect } from "vitest";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { runSql } from "@/tests/support/database";
import { test } from "./backup-fixtures";

test("an upgrade sets an account's holder only for a certain match, and copies no email or phone", async ({
  databases,
}) => {
  const url = await databases.createEmpty();
  await applyMigrations(
    url,
    (await readMigrations()).filter(({ name }) => name < "20270110"),
  );
  await runSql(
    url,
    `
    INSERT INTO "User" (id, email) VALUES ('login', 'self@example.com');
    INSERT INTO "Account" (id, number, last4, "firstName", "lastName", zip, "claimCode", email)
    SELECT id, id, '1234', 'Ana', 'Ruiz', '02139', id, id || '@example.com'
    FROM unnest(ARRAY['charged', 'self', 'email', 'child', 'namesakes', 'conflict']) id;
    INSERT INTO "Person" (id, name, email, "accountId", "userId", "isSelf") VALUES
      ('charged', 'ana ruíz', NULL, 'charged', NULL, false),
      ('self', 'Ana Ruiz', 'self@example.com', NULL, 'login', true),
      ('email', 'Ana Ruiz', 'email@example.com', NULL, NULL, false),
      ('child', 'Mia Ruiz', NULL, 'child', NULL, false),
      ('senior', 'Ana Ruiz', NULL, 'namesakes', NULL, false),
      ('junior', 'Ana Ruiz', NULL, 'namesakes', NULL, false),
      ('conflict', 'Ana Ruiz', 'other@example.com', 'conflict', NULL, false)`,
  );
  const readContacts = () =>
    runSql(
      url,
      `SELECT id, email, phone, "userId" FROM "Person" UNION ALL SELECT id, email, phone, NULL FROM "Account" ORDER BY 1, 2, 4`,
    );
  const before = await readContacts();
  await applyMigrations(url);
  expect(
    await runSql(
      url,
      `SELECT a.id, p.id AS "holderId", p."accountId" FROM "Account" a JOIN "Person" p ON p.id = a."holderId" ORDER BY 1`,
    ),
  ).toEqual(["charged", "self"].map((id) => ({ id, holderId: id, accountId: id })));
  expect(await readContacts()).toEqual(before);
});

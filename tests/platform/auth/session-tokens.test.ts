import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { createNextAuthAdapter } from "@/lib/platform/auth/next-auth-adapter";
import { test as base } from "@/tests/support/fixtures";
import { createTestUser } from "@/tests/support/sign-up";

const MIGRATION_PATH = "prisma/migrations/20270110070000_hash_session_tokens/migration.sql";

const test = base
  .extend("adapter", ({ db }) => createNextAuthAdapter(db))
  .extend("session", async ({ db }) => ({
    sessionToken: randomUUID(),
    userId: (await createTestUser(db)).id,
    expires: new Date("2030-01-01"),
  }));

test("no stored value is a valid session token", async ({ adapter, session, db }) => {
  await adapter.createSession(session);
  expect(await adapter.getSessionAndUser(session.sessionToken)).toMatchObject({ session });
  const row = await db.session.findFirstOrThrow();
  expect(JSON.stringify(row)).not.toContain(session.sessionToken);
  for (const value of Object.values(row))
    expect(await adapter.getSessionAndUser(String(value))).toBeNull();
});

test("deleting a session is idempotent", async ({ adapter, session, db }) => {
  await adapter.createSession(session);
  await adapter.deleteSession(session.sessionToken);
  await adapter.deleteSession(session.sessionToken);
  expect(await db.session.count()).toBe(0);
});

test("a plaintext token is still valid after the migration", async ({ adapter, session, db }) => {
  const { sessionToken, ...columns } = session;
  await db.session.create({ data: { ...columns, tokenHash: sessionToken } });
  await db.pool.query(`
    ALTER TABLE "Session" RENAME COLUMN "tokenHash" TO "sessionToken";
    ALTER INDEX "Session_tokenHash_key" RENAME TO "Session_sessionToken_key";
    ${readFileSync(MIGRATION_PATH, "utf8")}`);
  expect(await adapter.getSessionAndUser(sessionToken)).toMatchObject({ session });
  expect(JSON.stringify(await db.session.findMany())).not.toContain(sessionToken);
});

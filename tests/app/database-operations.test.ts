import pg from "pg";
import { expect } from "vitest";
import { readSettings, saveSettings } from "@/lib/platform/settings/business-settings";
import { createSiteTest } from "../support/site-fixtures";

const test = createSiteTest({ DATABASE_QUERY_TIMEOUT_MS: "3000" });

test("a table lock is answered 503, and the site recovers after its release", async ({
  database,
  visitor,
}) => {
  const client = new pg.Client(database.url);
  await client.connect();
  await client.query(`BEGIN; LOCK TABLE "Settings"`);
  const [health, page] = await Promise.all([
    visitor.request("/api/health"),
    visitor.open("/"),
  ]).finally(() => client.end());
  expect(health).toMatchObject({ status: 503, json: { error: { code: "DATABASE_UNAVAILABLE" } } });
  expect(page.status).toBe(503);
  expect((await visitor.request("/api/health")).status).toBe(200);
});

test("staff see the pause after a restore, and only an owner can end it", async ({
  db,
  signIn,
}) => {
  const RESUME_PATH = "/api/staff/settings/resume-outreach";
  const NOTICE = "Overdue emails and calls are paused";
  const [owner, support] = [await signIn({ role: "owner" }), await signIn({ role: "support" })];
  await saveSettings(db, { unreviewedBackupAt: "2027-01-04T17:00:00.000Z" });
  for (const path of ["/staff/inbox", "/staff/outreach"]) {
    const [ownerPage, supportPage] = [await owner.open(path), await support.open(path)];
    expect(ownerPage.text).toContain("January 4, 2027");
    expect(ownerPage.text).toContain(RESUME_PATH);
    expect(supportPage.text).toContain(NOTICE);
    expect(supportPage.text).not.toContain(RESUME_PATH);
  }

  expect((await support.post(RESUME_PATH)).status).toBe(403);
  expect((await readSettings(db)).unreviewedBackupAt).not.toBeNull();
  await owner.submit(RESUME_PATH, {}, "/staff/inbox");
  expect((await readSettings(db)).unreviewedBackupAt).toBeNull();
  expect((await owner.open("/staff/inbox")).text).not.toContain(NOTICE);
});

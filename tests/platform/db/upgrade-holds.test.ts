import { createHmac } from "node:crypto";
import path from "node:path";
import { expect } from "vitest";
import { hasOptedOut, parseOptOutToken } from "@/lib/features/outreach/opt-out";
import { isAutopayNoticeUnsent } from "@/lib/features/payments/notifications/autopay-notifications";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import { connectDatabase } from "@/lib/platform/db/client";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { EMAIL, PHONE } from "@/tests/features/billing/fixtures";
import { createFakeMailer } from "@/tests/features/payments/fake-mailer";
import { startFakeStripe } from "@/tests/features/payments/fake-stripe";
import { runSql } from "@/tests/support/database";
import { createTestApp } from "@/tests/support/fixtures";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { restoreBackupFile, test } from "./backup-fixtures";

test("a 0.1.0 opt-out becomes a stop, and its autopay resumes with 10 days' notice", async ({
  databases,
  cleanup,
  clock,
}) => {
  const url = await databases.createEmpty();
  const released = (await readMigrations()).filter(({ name }) => name < "20270110");
  await restoreBackupFile(path.join(import.meta.dirname, "releases/0.1.0.backup"), url, released);
  const [{ accountId }] = await runSql(
    url,
    `
    UPDATE "Autopay" SET notice = '{"dueDate": "2027-03-31", "amountMinor": 40000, "chargeOn": "2027-03-31"}'
    RETURNING "accountId"`,
  );
  await runSql(
    url,
    `
    INSERT INTO "Hold" (id, "accountId", kind, reason, "placedAt") VALUES
      ('link', '${accountId}', 'stop_contact', 'Opted out from a reminder email', '2027-03-22'),
      ('staff', '${accountId}', 'stop_contact', 'Wrote to us', '2027-03-22');
    INSERT INTO "Job" (id, type, subject, payload, state, "runAt")
    VALUES ('notice', 'letter', 'other-account', '{"heading": "Your next payment"}', 'failed', now())`,
  );
  await applyMigrations(url);
  const db = connectDatabase(url, 2);
  cleanup.defer(() => db.$disconnect());

  expect(await db.contactStop.findMany({ orderBy: { channel: "asc" } })).toMatchObject([
    { channel: "email", address: EMAIL, accountId, requesterEmail: EMAIL },
    { channel: "call", address: PHONE, accountId, requesterEmail: EMAIL },
  ]);
  expect(await db.hold.findMany({ where: { accountId, liftedAt: null } })).toMatchObject([
    { id: "staff" },
  ]);
  expect(
    await db.paymentPlan.count({ where: { accountId, graceRestartedAt: { not: null } } }),
  ).toBe(1);
  expect(await isAutopayNoticeUnsent(db, "other-account")).toBe(true);

  const signature = createHmac("sha256", deriveKey(TEST_AUTH_SECRET, "opt-out")).update(accountId);
  const releasedToken = `${accountId}_${signature.digest("hex").slice(0, 32)}`;
  expect(await hasOptedOut({ db }, parseOptOutToken(TEST_AUTH_SECRET, releasedToken))).toBe(true);

  const stripe = await startFakeStripe(clock.now);
  cleanup.defer(stripe.stop);
  const mailer = createFakeMailer(clock.now);
  clock.set("2027-03-31T16:00Z");
  await runDueJobs(createTestApp({ db, clock: clock.now, mailer, stripe: stripe.client }).jobs);
  expect(stripe.listObjects("payment_intent")).toEqual([]);
  expect(mailer.findByHeading("Your next payment").map(({ paragraphs }) => paragraphs[0])).toEqual([
    expect.stringContaining("April 10"),
  ]);
});

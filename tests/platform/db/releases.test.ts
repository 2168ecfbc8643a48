// Each release leaves a backup in releases/, which every later one must restore, migrate and read.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect } from "vitest";
import { findCallDetails } from "@/lib/channels/studio/call-queries";
import { prepareInstallation } from "@/lib/cli/prepare-installation";
import { getAccountOverview } from "@/lib/features/billing/accounts/get-account-overview";
import { loadPersonOverview } from "@/lib/features/booking/front-desk/load-person-overview";
import { getCaseDetails } from "@/lib/features/cases/queries/get-case-details";
import { parseOptOutToken } from "@/lib/features/outreach/opt-out";
import { listAuditLog, listTimeline, loadApprovalEvidence } from "@/lib/features/reports";
import { exportAccountData, exportPersonData } from "@/lib/features/reports/export-personal-data";
import { createUserActor } from "@/lib/platform/auth/create-actor";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";
import { createEncryptor } from "@/lib/platform/crypto/encryptor";
import { connectDatabase } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { DAY_MS } from "@/lib/shared/time/units";
import manifest from "@/package.json";
import { DOOR_CODE, setupRemoteShop } from "@/tests/features/cases/fixtures";
import { createFakeMailer } from "@/tests/features/payments/fake-mailer";
import { startFakeStripe } from "@/tests/features/payments/fake-stripe";
import { runSql } from "@/tests/support/database";
import { diffSchema } from "@/tests/support/diff-schema";
import { findFreePort } from "@/tests/support/find-free-port";
import { createTestApp } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { restoreBackupFile, test } from "./backup-fixtures";
import { RESEND_OPTIONS, seedAllTables } from "./seed-all-tables";

const releasesDirectory = path.join(import.meta.dirname, "releases");
const currentBackupName = `${manifest.version}.backup`;
const backupNames = readdirSync(releasesDirectory).filter((name) => name.endsWith(".backup"));

/** Signed by version 0.1.0, for account 00104321. */
const RELEASED_OPT_OUT_TOKEN =
  "01a2e1ea-fdf1-75ba-8397-558323fbb73f_8c353e87282388549a3e5b0b19aec814";

// `npm test -- tests/platform/db/releases --mode release` writes it. It is immutable once released.
test("the current version has a backup fixture", async ({ db, database, clock, createBackup }) => {
  if (import.meta.env.MODE === "release") {
    await seedAllTables(db, clock);
    writeFileSync(
      path.join(releasesDirectory, currentBackupName),
      readFileSync(await createBackup(database.url)),
    );
  }
  expect(readdirSync(releasesDirectory), "Run this file with --mode release").toContain(
    currentBackupName,
  );
});

/** Asserts that a migrated database of a release can be read, and that its pending work completes. */
async function expectReleaseDataUsable({ db, url, secret, clock, cleanup }) {
  expect(await diffSchema(url)).toBe("");
  for (const model of Object.values(Prisma.ModelName)) await db[model].findMany();

  clock.advance(1000);
  const shop = await setupRemoteShop({ db, clock }, RESEND_OPTIONS);
  const context = { db, actor: shop.staff, now: clock.now() };
  const readers = {
    account: [getAccountOverview, exportAccountData],
    person: [loadPersonOverview, exportPersonData],
    case: [getCaseDetails],
    call: [findCallDetails],
  };
  for (const [model, reads] of Object.entries(readers)) {
    const records = await db[model].findMany();
    expect(records).not.toEqual([]);
    for (const { id } of records)
      for (const read of reads) expect(await read(context, id)).not.toBeNull();
  }
  const eventPages = [await listAuditLog(context, {})];
  for (const { id } of await db.account.findMany())
    eventPages.push(await listTimeline(context, { accountId: id }));
  for (const { id } of await db.person.findMany())
    eventPages.push(await listTimeline(context, { personId: id }));
  const events = eventPages.flatMap((page) => page.events);
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["approval.given", "ledger.payment", "appointment.booked"]),
  );
  for (const { type, subject, title, details } of events) {
    expect([title, ...details].join()).not.toMatch(/undefined|null|NaN|[{[]/);
    if (type === "approval.given")
      expect(await loadApprovalEvidence(context, subject)).not.toBeNull();
  }
  for (const { balanceMinor, entries } of await db.account.findMany({
    include: { entries: true },
  })) {
    expect(balanceMinor).toBe(entries.reduce((sum, { amountMinor }) => sum + amountMinor, 0));
  }
  expect((await readSettings(db)).timeZone).toBe("America/New_York");
  const { encryptedSecret } = await db.connection.findUniqueOrThrow({ where: { name: "mail" } });
  const encryptor = createEncryptor(secret, "connections");
  expect(encryptor.decrypt(encryptedSecret, "mail")).toBe("mail-password");

  await shop.check();
  expect(shop.system.sends).toMatchObject([{ request: { doorCode: DOOR_CODE } }]);
  expect((await shop.getLatestCase()).state).toBe("happened");

  // Runs the jobs that the release queued, and one of its `letter` jobs again.
  const letterFilter = { type: "letter", subject: { startsWith: "AGR-" } };
  await db.job.updateMany({ where: letterFilter, data: { state: "queued" } });
  const stripe = await startFakeStripe(clock.now);
  cleanup.defer(stripe.stop);
  const mailer = createFakeMailer(clock.now);
  clock.advance(21 * DAY_MS);
  await runDueJobs(createTestApp({ db, clock: clock.now, mailer, stripe: stripe.client }).jobs);
  expect(await db.job.findMany({ where: { lastError: { not: null } } })).toEqual([]);
  expect(mailer.findByHeading("Your next payment")).toHaveLength(1);
  expect(
    await db.job.count({ where: { state: "queued", runAt: { lte: new Date(clock.now()) } } }),
  ).toBe(0);
  const { id, payload } = await db.job.findFirstOrThrow({ where: letterFilter });
  expect(mailer.sent.filter((email) => email.id === id)).toMatchObject([
    { to: payload.to, heading: payload.heading, facts: payload.facts },
  ]);
}

test.for(backupNames)(
  "%s is restored, migrated and usable",
  async (file, { databases, cleanup, clock }) => {
    const url = await databases.createEmpty();
    await restoreBackupFile(path.join(releasesDirectory, file), url);
    const db = connectDatabase(url, 2);
    cleanup.defer(() => db.$disconnect());
    await expectReleaseDataUsable({ db, url, secret: TEST_AUTH_SECRET, clock, cleanup });
  },
);

// The archive is the DATA_DIR that 0.1.0 wrote with `duebook restore --moved 0.1.0.backup`.
test("a 0.1.0 data directory is opened, migrated and usable", async ({
  directory,
  cleanup,
  clock,
}) => {
  const archive = readFileSync(path.join(releasesDirectory, "0.1.0.data.tar.br"));
  execFileSync("tar", ["-xf", "-", "-C", directory], { input: brotliDecompressSync(archive) });
  const environment = parseEnvironment(Environment, {
    DATA_DIR: directory,
    HOST: "127.0.0.1",
    PORT: String(await findFreePort()),
  });
  const { db, config } = await prepareInstallation(cleanup, environment, "live");
  const { AUTH_SECRET: secret, DATABASE_URL: url } = config;
  expect(secret).toBe(TEST_AUTH_SECRET);

  const account = await db.account.findUniqueOrThrow({ where: { number: "00104321" } });
  expect(parseOptOutToken(secret, RELEASED_OPT_OUT_TOKEN)).toEqual({ accountId: account.id });

  // A stored approval key returns its first result, and writes nothing.
  const { runtime } = createTestApp({ db, clock: clock.now, secret });
  const booking = await db.execution.findFirstOrThrow({ where: { toolId: "book" } });
  const user = await db.user.findUniqueOrThrow({ where: { email: account.email } });
  const client = createRuntimeClient(
    runtime,
    createUserActor({ ...user, sessionId: booking.sessionId }),
  );
  const appointments = await db.appointment.findMany();
  expect(await client.send("confirm", { confirmationId: booking.approvalKey })).toMatchObject({
    status: "completed",
    data: booking.outcome.data,
  });
  expect(await db.appointment.findMany()).toEqual(appointments);

  expect(await db.case.findMany()).toMatchObject([{ state: "open" }]);
  expect(await db.job.count({ where: { state: "queued" } })).toBe(5);
  await expectReleaseDataUsable({ db, url, secret, clock, cleanup });
});

test("a restore accepts an unused database on which 0.1.0 has started", async ({ databases }) => {
  const url = await databases.createEmpty();
  const released = (await readMigrations()).filter(({ name }) => name < "20270110");
  await applyMigrations(url, released);
  await runSql(url, `INSERT INTO "AccountReview" DEFAULT VALUES`);
  await restoreBackupFile(path.join(releasesDirectory, "0.1.0.backup"), url);
  expect(await runSql(url, `SELECT id FROM "PaymentPlan"`)).toHaveLength(1);
});

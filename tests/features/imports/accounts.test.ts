import { expect } from "vitest";
import { liftStaffHold } from "@/lib/features/billing/holds/staff-hold-commands";
import {
  listImportReviews,
  resolveImportReview,
  resolveMatchingReviews,
} from "@/lib/features/imports/accounts/import-reviews";
import { pruneImports } from "@/lib/features/imports/import-part-repository";
import { advanceUpload, findImport, startUpload } from "@/lib/features/imports/uploads";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { DAY_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { buildBalancesCsv, test as base, VALID_ACCOUNTS_CSV } from "./fixtures";

const JANUARY = { asOf: "2027-01-01" };
const FEBRUARY = { asOf: "2027-02-01" };

const test = base.extend("resolveReview", ({ asOwner }) => async (number, choice) => {
  const review = (await listImportReviews(asOwner(), 1)).rows.find(
    (each) => each.number === number,
  );
  return resolveImportReview(asOwner(), { ...review, choice, note: "Checked the bank." });
});

test("the preview writes nothing and equals the import, which sends no email", async ({
  files,
  db,
}) => {
  const before = await dumpBusinessRecords(db);
  const preview = await files.preview(VALID_ACCOUNTS_CSV);
  expect(await dumpBusinessRecords(db)).toEqual(before);
  expect(await files.run(VALID_ACCOUNTS_CSV)).toEqual(preview);
  const accounts = await db.account.findMany({ orderBy: { number: "asc" } });
  expect(accounts.map(({ balanceMinor }) => balanceMinor)).toEqual([1234_50, 80_50, -15_00]);
  expect([await db.job.count(), await db.importPart.count()]).toEqual([0, 0]);
});

test.runIf(isPostgresServer)("concurrent imports of a file add it once", async ({ files, db }) => {
  await Promise.all([files.run(VALID_ACCOUNTS_CSV), files.run(VALID_ACCOUNTS_CSV)]);
  expect([await db.account.count(), await db.ledgerEntry.count()]).toEqual([3, 3]);
});

test("a repeated file adds nothing, even without leading zeros", async ({ files, db }) => {
  await files.run(VALID_ACCOUNTS_CSV);
  for (const file of [VALID_ACCOUNTS_CSV, VALID_ACCOUNTS_CSV.replaceAll("\n000", "\n")])
    expect((await files.run(file)).effects).toMatchObject({ added: 0, changed: 0, unchanged: 3 });
  expect([await db.account.count(), await db.ledgerEntry.count()]).toEqual([3, 3]);
});

test("a file older than the last, or from the future, is rejected", async ({ files, db }) => {
  await files.run(buildBalancesCsv(100_00), FEBRUARY);
  const before = await dumpBusinessRecords(db);
  for (const options of [JANUARY, { asOf: "2027-03-02" }])
    expect(await files.run(buildBalancesCsv(500_00), options)).toMatchObject({
      error: { code: "AS_OF_REFUSED" },
    });
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("only the difference at the as-of date is posted", async ({
  files,
  post,
  getAccount,
  asOwner,
}) => {
  await files.run(buildBalancesCsv(100_00), JANUARY);
  await post(await getAccount(0), "payment", 60_00, { effectiveDate: "2027-02-10" });
  const { effects } = await files.run(buildBalancesCsv(130_00), FEBRUARY);
  expect(effects).toMatchObject({ postedMinor: 30_00, paid: 1 });
  expect(await getAccount(0)).toMatchObject({
    balanceMinor: 70_00,
    holds: [{ kind: "import_review" }],
  });
  expect((await resolveMatchingReviews(asOwner())).data).toBe(1);
  await files.run(buildBalancesCsv(130_00), FEBRUARY);
  expect(await getAccount(0)).toMatchObject({ balanceMinor: 70_00, holds: [] });
});

test("accounts under review are on hold until the owner decides", async ({
  files,
  db,
  post,
  getAccount,
  resolveReview,
  asOwner,
}) => {
  await files.run(buildBalancesCsv(100_00, 200_00, 300_00, 400_00), JANUARY);
  await post(await getAccount(0), "payment", 100_00);
  const parties = { creditor: "Clinic", customer: "Jordan Lee", last4: "5001" };
  const terms = { ...parties, currency: "USD", totalMinor: 200_00, schedule: [] };
  const plan = { reference: "AGR-1", totalMinor: 200_00, terms, evidence: {} };
  const accountId = (await getAccount(1)).id;
  await db.paymentPlan.create({
    data: { ...plan, accountId, channel: "web", agreedOn: "1970-01-01", createdAt: new Date(0) },
  });

  const file = buildBalancesCsv(100_00, 0, null, 450_00);
  const preview = await files.preview(file, FEBRUARY);
  expect(preview.lists).toMatchObject({
    paid: [{ number: "5000", withheldMinor: 100_00 }],
    agreement: [{ number: "5001", withheldMinor: -200_00 }],
    missing: [{ number: "5002", fileMinor: null }],
  });
  expect(await files.run(file, FEBRUARY)).toEqual(preview);
  const summarizeAccounts = async () =>
    (await Promise.all([0, 1, 2, 3].map(getAccount))).map(
      (a) => `${a.balanceMinor} ${a.holds.length}`,
    );
  await files.run(file, FEBRUARY);
  expect(await summarizeAccounts()).toEqual(["0 1", "20000 1", "30000 1", "45000 0"]);

  const [hold] = (await getAccount(0)).holds;
  const lift = { holdId: hold.id, note: "Looks fine." };
  expect(await liftStaffHold(asOwner(), hold.accountId, lift)).toMatchObject({ ok: false });
  await resolveReview("5000", "keep");
  await resolveReview("5001", "post");
  await resolveReview("5002", "post");
  await files.run(file);
  expect(await summarizeAccounts()).toEqual(["0 0", "0 0", "0 0", "45000 0"]);
  expect((await db.paymentPlan.findFirstOrThrow()).status).toBe("completed");
});

test("a decision is made once, and not on stale amounts", async ({
  files,
  getAccount,
  asOwner,
  resolveReview,
}) => {
  await files.run(buildBalancesCsv(100_00, 200_00));
  await files.run(buildBalancesCsv(100_00));
  const [review] = (await listImportReviews(asOwner(), 1)).rows;
  const submitStaleDecision = () =>
    resolveImportReview(asOwner(), { ...review, choice: "post", note: "Gone." });
  await files.run(buildBalancesCsv(100_00, 250_00));
  expect((await submitStaleDecision()).error.message).toMatch(/has changed/);
  await resolveReview("5001", "keep");
  expect((await submitStaleDecision()).error.message).toBe("Alex Morgan has already decided this.");
  expect((await getAccount(1)).balanceMinor).toBe(250_00);
});

test("a repeated file with a new date restores no paid debt", async ({ files, getAccount }) => {
  await files.run(buildBalancesCsv(100_00), JANUARY);
  await files.run(buildBalancesCsv(0), FEBRUARY);
  expect((await files.run(buildBalancesCsv(100_00))).effects).toMatchObject({
    old_file: 1,
    postedMinor: 0,
  });
  expect((await getAccount(0)).balanceMinor).toBe(0);
});

test("holds and consent are columns, and a repeat does not restore withdrawn consent", async ({
  files,
  db,
  getAccount,
}) => {
  const file = `Account,Name,ZIP,Balance,Hold,Do not contact,Call consent
5000,"Doe, Pat",02134,1,Bankruptcy; attorney,Y,no\n5001,Pat Doe,02134,1,,,yes`;
  await files.run(file);
  expect((await getAccount(1)).callConsentAt).not.toBeNull();
  await db.account.updateMany({ data: { callConsentAt: null } });
  await files.run(file);
  const { holds, lastName } = await getAccount(0);
  expect([lastName, ...holds.map(({ kind }) => kind).sort()]).toEqual([
    "Doe",
    "attorney",
    "bankruptcy",
    "stop_contact",
  ]);
  expect(await getAccount(1)).toMatchObject({ callConsentAt: null, holds: [] });
});

test("an upload imports only what its preview showed", async ({
  app,
  db,
  files,
  post,
  getAccount,
  asOwner,
}) => {
  await files.run(buildBalancesCsv(100_00), JANUARY);
  const upload = {
    kind: "accounts",
    fileName: "a.csv",
    options: { ...FEBRUARY, columns: {}, values: {} },
  };
  const {
    data: { id },
  } = await startUpload(asOwner(), {
    ...upload,
    bytes: Buffer.from(buildBalancesCsv(150_00)),
  });
  await runDueJobs(app.jobs);
  const confirm = async () => {
    const previewed = await findImport(asOwner(), id);
    const startImport = async () =>
      (await advanceUpload(asOwner(), previewed, { state: "importing" })).data.started;
    expect([await startImport(), await startImport()]).toEqual([true, false]);
    await runDueJobs(app.jobs);
    return findImport(asOwner(), id);
  };
  await post(await getAccount(0), "payment", 100_00);
  expect(await confirm()).toMatchObject({
    state: "previewed",
    error: expect.stringMatching(/changed/),
  });
  expect(await getAccount(0)).toMatchObject({ balanceMinor: 0, holds: [] });
  expect(await confirm()).toMatchObject({ state: "done", report: { effects: { paid: 1 } } });

  await startUpload(asOwner(), { ...upload, bytes: Buffer.from(VALID_ACCOUNTS_CSV) });
  await pruneImports(db, asOwner().now + 2 * DAY_MS);
  expect([await db.import.count(), await db.importPart.count()]).toEqual([2, 0]);
});

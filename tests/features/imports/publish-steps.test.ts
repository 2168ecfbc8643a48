import { expect } from "vitest";
import { refreshStaleAllocations } from "@/lib/features/billing";
import { searchAccounts } from "@/lib/features/billing/accounts/search-accounts";
import { loadProviderDays } from "@/lib/features/booking/front-desk/load-provider-days";
import { ImportOptions, pruneImports, runImport } from "@/lib/features/imports";
import { RESUME_DELAY_MS } from "@/lib/features/imports/publish-import";
import { runPublishSteps } from "@/lib/features/imports/publish-steps";
import { INITIAL_STEP_ROWS } from "@/lib/features/imports/step-pacer";
import { listDebtors } from "@/lib/features/outreach/list-debtors";
import { searchPeople } from "@/lib/features/people/search-people";
import { exportList } from "@/lib/features/reports/export-list";
import { loadReceivables } from "@/lib/features/reports/load-receivables";
import { isImportPublishing } from "@/lib/platform/db/import-visibility";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { addDays } from "@/lib/shared/time/calendar-date";
import { DAY_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { buildBalancesCsv, test } from "./fixtures";

/** More than one step. */
const ROW_COUNT = INITIAL_STEP_ROWS + 2;
const FIRST_DATE = "2027-03-15";

const buildCsv = (header: string, fileIndex: number, buildRow: (index: number) => string) =>
  [
    header,
    ...Array.from({ length: ROW_COUNT }, (_, row) => buildRow(fileIndex * ROW_COUNT + row)),
  ].join("\n");
const getEmail = (index: number) => `pat${index}@example.com`;

/** By kind. Files with a different `fileIndex` have no record in common. */
const FILE_BUILDERS = {
  accounts: (fileIndex: number) =>
    buildCsv(
      "Account,Name,Email,ZIP,Balance,Due date",
      fileIndex,
      (index) => `${5000 + index},Pat Doe,${getEmail(index)},02134,10.00,2026-12-01`,
    ),
  people: (fileIndex: number) =>
    buildCsv("Name,Email", fileIndex, (index) => `Pat Doe,${getEmail(index)}`),
  visits: (fileIndex: number) =>
    buildCsv(
      "Patient,Email,Service,Provider,Date,Time",
      fileIndex,
      (index) =>
        `Pat Doe,${getEmail(index)},Check-up,Dr. Rivera,${addDays(FIRST_DATE, 7 * Math.floor(index / 3))},${9 + (index % 3)}:00 AM`,
    ),
};
const LIST_NAMES = { accounts: "accounts", people: "people", visits: "appointments" } as const;

class KillError extends Error {}

/** Runs an import whose connection fails permanently once `shouldKill` is true before a write. */
async function runUntilKilled(context, kind, file: string, shouldKill) {
  let isKilled = false;
  const db = new Proxy(context.db, {
    get(target, key) {
      if (isKilled) throw new KillError();
      if (key !== "$transaction" && key !== "$executeRaw") return target[key];
      return async (...parameters) => {
        isKilled = await shouldKill();
        if (isKilled) throw new KillError();
        return target[key](...parameters);
      };
    },
  });
  const options = ImportOptions.parse({ overbook: "yes" });
  try {
    const result = await runImport({ ...context, db }, { kind, options, bytes: Buffer.from(file) });
    expect(result).toMatchObject({ data: { errors: [], questions: [] } });
  } catch (error) {
    if (!(error instanceof KillError)) throw error;
  }
  return isKilled;
}

/** Returns the id of the import, which has written its first step. */
async function killAfterFirstStep(context, kind, file: string) {
  const findImport = async () =>
    (await context.db.import.findMany()).find(({ progress }) => progress?.stepCount === 1);
  await runUntilKilled(context, kind, file, async () => Boolean(await findImport()));
  return (await findImport()).id;
}

async function countExportedRows(context, name) {
  const text = await new Response((await exportList(context, name)).stream).text();
  return text.trim().split("\n").length - 1;
}

test.for(Object.keys(FILE_BUILDERS))(
  "a kill before any write of a file of %s leaves all of it or nothing",
  async (kind, { app, db, clock, asOwner }) => {
    const countRows = () => countExportedRows(asOwner(), LIST_NAMES[kind]);
    const addedCounts = [];
    for (let writeLimit = 0, isKilled = true; isKilled; writeLimit++) {
      const initialCount = await countRows();
      let writeCount = 0;
      const file = FILE_BUILDERS[kind](writeLimit);
      isKilled = await runUntilKilled(asOwner(), kind, file, () => writeCount++ === writeLimit);
      const isPublishing = await isImportPublishing(db);
      if (isPublishing) expect(await countRows()).toBe(initialCount);

      await pruneImports(db, clock.now() + 2 * DAY_MS);
      // The first run of the job only records the progress since the commit point.
      for (let run = 0; run < 2; run++) {
        clock.advance(RESUME_DELAY_MS);
        await runDueJobs(app.jobs);
      }
      const addedCount = (await countRows()) - initialCount;
      expect(isPublishing ? [ROW_COUNT] : [0, ROW_COUNT]).toContain(addedCount);
      expect([await isImportPublishing(db), await db.importPart.count()]).toEqual([false, 0]);
      addedCounts.push(addedCount);
    }
    expect(new Set(addedCounts)).toEqual(new Set([0, ROW_COUNT]));
    expect(await db.domainEvent.count({ where: { type: "import.published" } })).toBe(
      addedCounts.filter(Boolean).length,
    );
  },
);

test("no lookup shows a new account before the last step", async ({ db, asOwner, signIn }) => {
  const id = await killAfterFirstStep(asOwner(), "accounts", FILE_BUILDERS.accounts(0));
  const customer = await signIn(getEmail(0));
  async function listVisibility() {
    await refreshStaleAllocations(db);
    const verification = await customer.invoke("verify_identity", {
      account_last4: "5000",
      zip: "02134",
    });
    const searches = ["", "5000", "Doe"].map((q) => searchAccounts(asOwner(), { q, page: 1 }));
    return [
      JSON.stringify(verification).includes("10.00"),
      ...(await Promise.all(searches)).map(({ rows }) => rows.length > 0),
      (await listDebtors(db, { gt: "" })).length > 0,
      (await countExportedRows(asOwner(), "ledger")) > 0,
      /[1-9]\d{4}/.test(JSON.stringify(await loadReceivables(db, "2027-01-05"))),
    ];
  }
  expect(await db.account.count()).toBeGreaterThan(0);
  expect(await listVisibility()).not.toContain(true);
  await runPublishSteps(asOwner(), id);
  expect(await listVisibility()).not.toContain(false);
});

test("no lookup shows a new person or appointment before the last step", async ({
  app,
  asOwner,
}) => {
  const id = await killAfterFirstStep(asOwner(), "visits", FILE_BUILDERS.visits(0));
  const listVisibility = async () => [
    (await searchPeople(asOwner(), "Pat")).people.length > 0,
    (await searchPeople(asOwner(), getEmail(0))).people.length > 0,
    JSON.stringify(await loadProviderDays(asOwner(), [FIRST_DATE])).includes("Pat Doe"),
  ];
  expect(await app.db.appointment.count()).toBeGreaterThan(0);
  expect(await listVisibility()).not.toContain(true);
  await runPublishSteps(asOwner(), id);
  expect(await listVisibility()).not.toContain(false);
});

test("an import first completes one that was killed", async ({ db, files, asOwner }) => {
  await killAfterFirstStep(asOwner(), "accounts", FILE_BUILDERS.accounts(0));
  expect((await files.run(FILE_BUILDERS.accounts(0))).effects).toMatchObject({
    added: 0,
    unchanged: ROW_COUNT,
  });
  expect(await db.ledgerEntry.count()).toBe(ROW_COUNT);
});

test("a payment between two steps is not revived", async ({
  db,
  files,
  asOwner,
  getAccount,
  post,
}) => {
  const buildFile = (amountMinor: number) =>
    buildBalancesCsv(...Array(ROW_COUNT).fill(amountMinor));
  await files.run(buildFile(100_00), { asOf: "2027-01-01" });
  const id = await killAfterFirstStep(asOwner(), "accounts", buildFile(120_00));
  await post(await getAccount(ROW_COUNT - 1), "payment", 100_00);
  await runPublishSteps(asOwner(), id);
  expect((await getAccount(0)).balanceMinor).toBe(120_00);
  expect((await getAccount(ROW_COUNT - 1)).balanceMinor).toBeLessThanOrEqual(20_00);
  expect(await db.import.findUnique({ where: { id } })).toMatchObject({
    state: "done",
    report: { effects: { paid: 1 } },
  });
});

test("a row that a constraint rejects after the commit point is listed, and blocks no other", async ({
  db,
  asOwner,
  openAccount,
}) => {
  const id = await killAfterFirstStep(asOwner(), "accounts", FILE_BUILDERS.accounts(0));
  await db.$executeRawUnsafe(
    `ALTER TABLE "Account" ADD CONSTRAINT rejected CHECK (number <> '${5000 + ROW_COUNT - 2}')`,
  );
  // An account that staff create meanwhile is matched, and causes no rejection.
  await openAccount({ number: String(5000 + ROW_COUNT - 1) });
  await runPublishSteps(asOwner(), id);
  await db.$executeRaw`ALTER TABLE "Account" DROP CONSTRAINT rejected`;
  expect((await db.import.findUnique({ where: { id } })).report).toMatchObject({
    effects: { added: ROW_COUNT - 2 },
    skipped: [{ reason: "rejected_by_database", count: 1, lines: [{ row: ROW_COUNT }] }],
  });
});

test.runIf(isPostgresServer)(
  "concurrent processes write each step once",
  async ({ db, asOwner }) => {
    const id = await killAfterFirstStep(asOwner(), "accounts", FILE_BUILDERS.accounts(0));
    await Promise.all([1, 2, 3].map(() => runPublishSteps(asOwner(), id)));
    expect((await db.import.findUnique({ where: { id } })).report.effects).toMatchObject({
      added: ROW_COUNT,
      unchanged: 0,
    });
    expect(await db.ledgerEntry.count()).toBe(ROW_COUNT);
    expect(await db.domainEvent.count({ where: { type: "import.published" } })).toBe(1);
  },
);

import { randomUUID } from "node:crypto";
import * as fc from "fast-check";
import { expect } from "vitest";
import {
  getAccountWithSettings,
  lockAccount,
} from "@/lib/features/billing/accounts/account-snapshot";
import { getAccountRecords } from "@/lib/features/billing/state/account-records";
import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";
import { listChargePage, saveAllocations } from "@/lib/features/billing/state/allocation-cache";
import { toIndexedColumns } from "@/lib/features/billing/state/indexed-columns";
import {
  countStaleAllocations,
  refreshAllocationBatch,
  refreshStaleAllocations,
} from "@/lib/features/billing/state/refresh-allocations";
import { compactReceivablesDeltas } from "@/lib/features/reports";
import { loadReceivables } from "@/lib/features/reports/load-receivables";
import { runTransaction } from "@/lib/platform/db/transaction";
import { getInFlightTracker } from "@/lib/platform/jobs/in-flight-tracker";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { createTestUser } from "@/tests/support/sign-up";
import { waitUntil } from "@/tests/support/wait-until";
import { test } from "../fixtures";
import { createCommandDriver } from "./command-driver";
import {
  applyOperation,
  createActionsArbitrary,
  createModel,
  resolveAction,
} from "./random-operations";
import { expectAllocationToMatchModel } from "./state-assertions";

/** Asserts that each account's cache, and the running totals, equal a recalculation. */
async function expectCachesToBeCurrent(db) {
  const expectedTotals = {};
  const addTotal = (key, amountMinor = 0) => {
    if (amountMinor !== 0) expectedTotals[key] = (expectedTotals[key] ?? 0) + amountMinor;
  };
  for (const { id, isCacheStale, allocationCache } of await db.account.findMany({
    where: { entries: { some: {} } },
    include: { allocationCache: true },
  })) {
    const { summary, charges } = allocateLedger(await getAccountRecords(db, id));
    expect({ isCacheStale, ...allocationCache }).toEqual({
      isCacheStale: false,
      accountId: id,
      summary,
      charges,
      ...toIndexedColumns(summary),
    });
    for (const { dueDate, amountMinor } of summary.amountsDue)
      addTotal(`billed${dueDate ?? ""}`, amountMinor);
    addTotal("plan", summary.plan?.remainingMinor);
    addTotal("disputed", summary.disputedMinor);
    addTotal("insurance", summary.insurancePendingMinor);
  }
  const rows = await db.$queryRaw`
    SELECT concat(category, "dueDate") AS key, sum("totalMinor")::int AS total
    FROM "ReceivablesDelta" GROUP BY 1 HAVING sum("totalMinor") <> 0`;
  expect(Object.fromEntries(rows.map(({ key, total }) => [key, total]))).toEqual(expectedTotals);
}

const buildDispute = (accountId) => ({
  accountId,
  kind: "dispute",
  amountMinor: 40_00,
  reason: "Not ours",
  placedAt: new Date(),
});

test(
  "the real commands agree with the reference model, and so do the cache and the totals",
  { timeout: 120_000 },
  async ({ db, clock }) => {
    const owner = await createTestUser(db, { role: "owner" });
    async function checkHistory(actions) {
      const model = createModel();
      clock.set(`${model.today}T14:00Z`);
      const number = randomUUID();
      const { id } = await db.account.create({
        data: { number, last4: "", firstName: "Jordan", lastName: "Lee", claimCode: number },
      });
      const executeOperation = createCommandDriver(id);
      for (const [index, action] of actions.entries()) {
        const operation = resolveAction(model, action, index + 1);
        if (!operation) continue;
        clock.advance((operation.days ?? 0) * DAY_MS + MINUTE_MS);
        const wasStale = (await countStaleAllocations(db)) > 0;
        await executeOperation({ db, actor: owner, now: clock.now() }, operation);
        applyOperation(model, operation, index + 1);
        const { account } = await getAccountWithSettings(db, id);
        const charges = await listChargePage(db, id);
        expectAllocationToMatchModel({ summary: account.allocation, charges }, model);
        expect(account.balanceMinor).toBe(account.allocation.balanceMinor);
        if (wasStale) await refreshStaleAllocations(db);
        expect(await countStaleAllocations(db)).toBe(0);
        if (index % 3 !== 0) continue;
        if (index % 9 === 0) await compactReceivablesDeltas(db);
        await expectCachesToBeCurrent(db);
        // The next command finds a stale cache, as it would after an import.
        if (index % 6 === 0)
          await db.account.update({ where: { id }, data: { isCacheStale: true } });
      }
    }
    await fc.assert(fc.property(createActionsArbitrary(40, 50), checkHistory), {
      numRuns: Number(process.env.MODEL_DATABASE_RUNS ?? (isPostgresServer ? 4 : 1)),
      seed: Number(process.env.MODEL_SEED ?? 1),
      endOnFailure: true,
    });
  },
);

test("a refresh stops at its budget and at shutdown, and a later one completes it", async ({
  db,
  addAccountsInZip,
}) => {
  await addAccountsInZip(100);
  const accounts = await db.account.findMany();
  const entries = accounts.map(({ id }) => ({
    accountId: id,
    type: "charge",
    amountMinor: 10_00,
    description: "Imported",
    effectiveDate: "2027-01-05",
    recordedAt: new Date(),
    sourceKey: id,
  }));
  await db.ledgerEntry.createMany({ data: entries });

  const tracker = getInFlightTracker();
  tracker.isStopping = true;
  await refreshStaleAllocations(db).finally(() => (tracker.isStopping = false));
  expect(await countStaleAllocations(db)).toBe(100);
  await refreshStaleAllocations(db, 0);
  expect(await countStaleAllocations(db)).toBe(92);
  await refreshStaleAllocations(db, Infinity);
  expect(await loadReceivables(db, "2027-03-01")).toMatchObject({
    totals: { not_due: sumAmounts(entries) },
    staleAccountCount: 0,
  });
});

test.runIf(isPostgresServer)(
  "a writer that commits during a refresh leaves the cache stale, not wrong",
  async ({ db, account }) => {
    let writer;
    await runTransaction(db, async (tx) => {
      await lockAccount(tx, account.id);
      const allocation = allocateLedger(await getAccountRecords(tx, account.id));
      writer = db.hold.createMany({ data: buildDispute(account.id) }).then();
      await waitUntil("the writer waits for the lock", async () => {
        const rows = await db.$queryRaw`
        SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
        return rows.length > 0;
      });
      await saveAllocations(tx, new Map([[account.id, allocation]]));
    });
    await writer;
    expect(await countStaleAllocations(db)).toBe(1);
    expect((await getAccountWithSettings(db, account.id)).account.allocation.disputedMinor).toBe(
      40_00,
    );
  },
);

test.runIf(isPostgresServer)(
  "a refresh skips an account whose writer has not committed",
  async ({ db, account }) => {
    await db.charge.updateMany({ data: { dueDate: "2027-01-05" } });
    await runTransaction(db, async (tx) => {
      await tx.hold.createMany({ data: buildDispute(account.id) });
      expect(await refreshAllocationBatch(db, 10)).toBe(0);
    });
    expect(await refreshAllocationBatch(db, 10)).toBe(1);
    await expectCachesToBeCurrent(db);
  },
);

test.runIf(isPostgresServer)(
  "concurrent refreshes, writers and compactions count nothing twice",
  async ({ db, account, post }) => {
    const repeatAction = async (action) => {
      for (let count = 0; count < 15; count++) await action();
    };
    const actions = [
      () => post(account, "payment", 1_00),
      () => db.hold.createMany({ data: buildDispute(account.id) }),
      () => refreshAllocationBatch(db, 10),
      () => refreshAllocationBatch(db, 10),
      () => compactReceivablesDeltas(db),
    ];
    await Promise.all(actions.map(repeatAction));
    await refreshStaleAllocations(db);
    await expectCachesToBeCurrent(db);
  },
);

import { expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { refreshStaleAllocations } from "@/lib/features/billing";
import { createAdaptiveCache } from "@/lib/features/reports/adaptive-cache";
import { compactReceivablesDeltas } from "@/lib/features/reports/compact-receivables-deltas";
import { loadDashboard, sumBuckets } from "@/lib/features/reports/load-dashboard";
import { addDays } from "@/lib/shared/time/calendar-date";
import { test } from "../billing/fixtures";
import { bookCheckup } from "../booking/fixtures";

const TIME_ZONE = "America/New_York";

test("a Sunday evening belongs to the business's week, not to UTC's", async ({
  customer,
  db,
  clock,
}) => {
  await bookCheckup(await customer("Jordan Lee"));
  const startsAt = new Date("2027-03-01T02:00Z");
  await db.appointment.updateMany({ data: { startsAt, status: "no_show" } });
  const { periods, appointments } = await loadDashboard({ db, now: clock.now() }, TIME_ZONE);
  const weeks = periods.map(({ from }) => from);
  expect(appointments).toMatchObject([{ count: 1, kind: "no_show", channel: "web" }]);
  expect([weeks[appointments[0].index], weeks.at(-1)]).toEqual(["2027-02-22", "2027-03-01"]);
});

test.for([
  [0, [0, 0, 0, 0]],
  [1, [100_00, 0, 0, 0]],
  [30, [100_00, 0, 0, 0]],
  [31, [0, 100_00, 0, 0]],
  [90, [0, 0, 100_00, 0]],
  [91, [0, 0, 0, 100_00]],
])(
  "a charge %i days past due ages as %j",
  async ([days, aging], { db, clock, openAccount, post }) => {
    const account = await openAccount({ owes: 100_00, dueDate: addDays("2027-03-01", -days) });
    await post(account, "charge", 85_00);
    const { receivables } = await loadDashboard({ db, now: clock.now() }, TIME_ZONE);
    expect(receivables.aging).toEqual(aging);
    expect(receivables.totals.not_due).toBe(days === 0 ? 185_00 : 85_00);
  },
);

test("plans, disputes and claims are shown apart, and never aged", async ({
  db,
  clock,
  account,
  post,
  onCall,
}) => {
  const input = { plan: "3_payments", first_payment_date: "2027-03-15" };
  expect(await onCall.use("record_agreement", input)).toMatchObject({ recorded: true });
  await db.charge.updateMany({ data: { dueDate: "2027-01-05" } });
  await post(account, "charge", 900_00, {
    charge: { dueDate: "2027-02-20", insuranceMinor: 720_00 },
  });
  const hold = { kind: "dispute", amountMinor: 40_00, reason: "Not ours", placedAt: new Date() };
  await db.hold.create({ data: { accountId: account.id, ...hold } });
  const loadReceivables = async () =>
    (await loadDashboard({ db, now: clock.now() }, TIME_ZONE)).receivables;
  expect((await loadReceivables()).staleAccountCount).toBe(1);

  await refreshStaleAllocations(db);
  const expected = {
    totals: { overdue: 140_00, not_due: 0, plan: 1240_50, disputed: 40_00, insurance: 720_00 },
    aging: [140_00, 0, 0, 0],
    staleAccountCount: 0,
  };
  expect(await loadReceivables()).toEqual(expected);
  await compactReceivablesDeltas(db);
  expect(await loadReceivables()).toEqual(expected);
  expect(await db.receivablesDelta.count()).toBe(4);
});

test("insurers' payments are collected, apart from customers'", async ({
  db,
  clock,
  account,
  post,
}) => {
  const chargeIds = [await post(account, "charge", 900_00, { charge: { insuranceMinor: 720_00 } })];
  await post(account, "payment", 180_00);
  await post(account, "insurance", 600_00, { chargeIds });
  const { collected } = await loadDashboard({ db, now: clock.now() }, TIME_ZONE);
  expect(
    ["customer", "insurer"].map((kind) => sumBuckets(collected, "totalMinor", { kind })),
  ).toEqual([180_00, 600_00]);
});

test("only payments inside the twelve weeks are collected", async ({ db, clock }) => {
  await seedSampleAccounts(db, clock.now());
  const twoWeeksEarlier = Date.parse("2027-02-15T12:00Z");
  expect(
    sumBuckets(
      (await loadDashboard({ db, now: twoWeeksEarlier }, TIME_ZONE)).collected,
      "totalMinor",
    ),
  ).toBe(260_00);
  expect((await loadDashboard({ db, now: clock.now() }, TIME_ZONE)).collected).toEqual([]);
});

test("a report is cached for 100 times its duration, and a failure is not cached", async ({
  clock,
}) => {
  const getCached = createAdaptiveCache(clock.now);
  const createSlowRead = (value) => async () => (clock.advance(10), value);
  await expect(getCached(() => Promise.reject(new Error("down")))).rejects.toThrow("down");
  expect(await getCached(createSlowRead("first"))).toBe("first");
  clock.advance(999);
  expect(await getCached(createSlowRead("second"))).toBe("first");
  clock.advance(1);
  expect(await getCached(createSlowRead("third"))).toBe("third");
});

import { expect } from "vitest";
import { PAYMENT_ID_METADATA_KEY } from "@/lib/features/payments/stripe/create-stripe-objects";
import { listTimeline } from "@/lib/features/reports";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { DAY_MS } from "@/lib/shared/time/units";
import { test as base } from "./fixtures";

const test = base.extend("listDiscrepancies", ({ db }) => async () => {
  const cases = await db.case.findMany({ where: { kind: "difference" } });
  return cases.map(({ cause }) => cause);
});

test("matching records open no case, and charges from other integrations are ignored", async ({
  completePayment,
  stripe,
  advanceTime,
  listDiscrepancies,
}) => {
  await completePayment({ amount: "40.50" });
  stripe.captureIntent(stripe.createIntent({ amount: 99_00, currency: "usd" }));
  await advanceTime(DAY_MS);
  expect(stripe.calls).toContain("GET disputes");
  expect(await listDiscrepancies()).toEqual([]);
});

test.for(["refund", "dispute"])(
  "a %s whose webhook never came is posted, with one case",
  async (kind, { completePayment, stripe, advanceTime, getBalance, listDiscrepancies }) => {
    const { intentId } = await completePayment({ amount: "40.50" });
    if (kind === "refund") stripe.createRefund(intentId, 40_50);
    else stripe.createDispute(intentId);
    await advanceTime(DAY_MS);
    await advanceTime(DAY_MS);
    expect(await getBalance()).toBe(1240_50);
    expect(await listDiscrepancies()).toEqual([
      expect.stringContaining("The ledger now follows Stripe"),
    ]);
  },
);

test("a difference from Stripe is on its account's timeline", async ({
  completePayment,
  stripe,
  advanceTime,
  db,
  clock,
  account,
}) => {
  const { intentId } = await completePayment({ amount: "40.50" });
  stripe.createRefund(intentId, 40_50);
  await advanceTime(DAY_MS);
  const { reference } = await db.case.findFirstOrThrow({ where: { kind: "difference" } });
  const { events } = await listTimeline({ db, now: clock.now() }, { accountId: account.id });
  expect(events.filter(({ type }) => type === "case.opened")).toMatchObject([
    { subject: reference },
  ]);
});

test("a charge that Duebook has no record of is left to staff, once", async ({
  stripe,
  advanceTime,
  db,
  listDiscrepancies,
}) => {
  const metadata = { [PAYMENT_ID_METADATA_KEY]: "from-before-a-restore" };
  stripe.captureIntent(stripe.createIntent({ amount: 25_00, currency: "usd", metadata }));
  await advanceTime(DAY_MS);
  await advanceTime(DAY_MS);
  expect(await db.payment.count()).toBe(0);
  // The year simulation finds these cases by this id prefix.
  expect(await db.case.count({ where: { id: { startsWith: "pi_" } } })).toBe(1);
  expect(await listDiscrepancies()).toEqual([expect.stringMatching(/\$25\.00.*could not correct/)]);
});

test("the migration links an earlier difference to its account", async ({
  completePayment,
  stripe,
  advanceTime,
  db,
  account,
}) => {
  const { intentId } = await completePayment({ amount: "40.50" });
  stripe.createRefund(intentId, 40_50);
  await advanceTime(DAY_MS);
  await db.$executeRaw`UPDATE "Case" SET "lockKey" = 'difference:' || id`;
  const { sql } = (await readMigrations()).find(({ name }) =>
    name.endsWith("_discrepancy_account"),
  );
  await db.$executeRawUnsafe(sql);
  expect(await db.case.findMany()).toMatchObject([{ lockKey: `difference:${account.id}` }]);
});

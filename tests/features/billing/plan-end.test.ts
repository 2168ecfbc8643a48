import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { getAccountOverview } from "@/lib/features/billing/accounts/get-account-overview";
import {
  createStaffPaymentPlan,
  endStaffPaymentPlan,
} from "@/lib/features/billing/plans/staff-plan-commands";
import { SUCCESS } from "@/lib/shared/result";
import { test } from "./plan-fixtures";

test("replacing a plan that has autopay needs staff's acknowledgment, and tells the customer at once", async ({
  plan,
  startAutopay,
  account,
  getStaffContext,
  db,
  advanceTime,
  outbox,
}) => {
  await startAutopay();
  const input = {
    ...{ count: 10, frequency: "weekly", monthlyMinor: null, firstDate: "2027-03-08" },
    ...{ totalMinor: 450_00, replaces: plan.reference, note: "By phone", nonce: randomUUID() },
  };
  const replacePlan = (overrides) =>
    createStaffPaymentPlan(getStaffContext(), account.id, { ...input, ...overrides });
  expect((await replacePlan({})).error.message).toContain("replacing the plan stops it");
  expect([await db.paymentPlan.count(), (await db.autopay.findFirst()).state]).toEqual([1, "on"]);

  expect(await replacePlan({ endsAutopay: true })).toEqual(SUCCESS);
  expect((await db.autopay.findFirst()).state).toBe("stopped");
  await advanceTime(1);
  expect(outbox.findByHeading("Autopay has stopped")).toMatchObject([
    { paragraphs: expect.arrayContaining([expect.stringContaining("new plan has replaced")]) },
  ]);
  const { terms } = await db.paymentPlan.findFirst({ where: { status: "live" } });
  expect(terms.schedule.at(-1)).toEqual({ dueDate: "2027-05-10", amountMinor: 45_00 });
});

test("a plan that staff end stops its autopay, and keeps what was paid on it", async ({
  plan: { reference },
  startAutopay,
  account,
  post,
  getStaffContext,
  db,
}) => {
  await startAutopay();
  await post(account, "payment", 200_00, { effectiveDate: "2027-03-01" });
  await endStaffPaymentPlan(getStaffContext(), account.id, { reference, note: "Moved away" });
  expect((await db.autopay.findFirst()).state).toBe("stopped");
  await post(account, "payment", 100_00, { effectiveDate: "2027-03-01" });
  const [{ progress }] = (await getAccountOverview(getStaffContext(), account.id)).plans;
  expect(progress.installments.map(({ paidMinor }) => paidMinor)).toEqual([150_00, 50_00, 0]);
});

test("a broken plan's undated charges become due that day, and other charges keep their dates", async ({
  plan,
  account,
  post,
  db,
  runOn,
  getAllocation,
}) => {
  await db.charge.updateMany({ data: { dueDate: null } });
  await post(account, "charge", 85_00, { charge: { dueDate: null } });
  await runOn("03-26");
  expect(await db.paymentPlan.findFirst()).toMatchObject({
    reference: plan.reference,
    status: "broken",
  });
  expect((await getAllocation()).amountsDue).toEqual([
    { dueDate: "2027-03-26", amountMinor: 450_00 },
    { dueDate: null, amountMinor: 85_00 },
  ]);
});

test("autopay pays a weekly plan on each due date", async ({
  user,
  startAutopay,
  runOn,
  getBalance,
  db,
}) => {
  await user.complete("record_agreement", { plan: "3_weekly_payments" });
  await startAutopay();
  const balances = [];
  for (const day of ["03-08", "03-09", "03-15", "03-16", "03-22"]) {
    await runOn(day);
    balances.push(await getBalance());
  }
  expect(balances).toEqual([300_00, 300_00, 150_00, 150_00, 0]);
  expect((await db.paymentPlan.findFirst()).status).toBe("completed");
});

import { expect } from "vitest";
import { parsePlanKey } from "@/lib/features/billing/plans/plan-frequency";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { test } from "./fixtures";

test.for([
  ["3_payments", 3, "monthly"],
  ["three monthly payments", 3, "monthly"],
  ["6 months", 6, "monthly"],
  ["13_weekly_payments", 13, "weekly"],
  ["weekly, 3 months", 13, "weekly"],
  ["6_biweekly_payments", 6, "biweekly"],
  ["six payments every two weeks", 6, "biweekly"],
])("%j is %i payments, %s", ([key, count, frequency]) => {
  expect(parsePlanKey(key)).toEqual({ count, frequency });
});

test("a caller is offered each term weekly and every two weeks", async ({ onCall }) => {
  const summary = await onCall.use("account_summary");
  expect(summary).not.toHaveProperty("shortened");
  expect(summary.other_schedules.offers.map(({ plan }) => plan)).toEqual([
    "6_biweekly_payments",
    "13_biweekly_payments",
    "13_weekly_payments",
    "26_weekly_payments",
  ]);
  expect(summary.other_schedules.disclosure).toContain("Annual percentage rate: 0%");
  const input = { plan: "6_biweekly_payments", first_payment_date: "2027-03-05" };
  const reply = await onCall.use("record_agreement", input);
  expect(reply).toMatchObject({ recorded: true, plan: input.plan, apr: 0, total: 1240.5 });
  expect(reply.schedule.map(({ due_date: date }) => date.slice(5)).join()).toBe(
    "03-05,03-19,04-02,04-16,04-30,05-14",
  );
  expect(await onCall.use("record_agreement", input)).toEqual(reply);
  expect(await onCall.use("record_agreement", { ...input, plan: "6_payments" })).toMatchObject({
    recorded: false,
  });
});

test("a weekly plan takes a stated amount, and its copy has the disclosure", async ({
  user,
  app,
  smtp,
}) => {
  const input = { plan: "5_weekly_payments", payment_amount: 300 };
  const { schedule } = await user.complete("record_agreement", input);
  expect(schedule.map(({ amount }) => amount)).toEqual([300, 300, 300, 300, 40.5]);
  await runDueJobs(app.jobs);
  for (const part of ["Amount financed", "March 8, 2027", "April 5, 2027"])
    expect(smtp.messages[0].text).toContain(part);
});

test.for([
  [{ plan: "27_weekly_payments" }, "13 weekly payments or 26 weekly payments"],
  [{ plan: "13_weekly_payments", monthly_amount: 100 }, "isn't monthly"],
  [{ plan: "13_weekly_payments", payment_amount: 20 }, "$95.43 does"],
  [{ plan: "3_payments", monthly_amount: 450, payment_amount: 500 }, "amounts differ"],
])("%j is rejected", async ([input, expectedMessage], { onCall, db }) => {
  expect(await onCall.use("record_agreement", input)).toEqual({
    recorded: false,
    next_step: expect.stringContaining(expectedMessage),
  });
  expect(await db.paymentPlan.count()).toBe(0);
});

test("a plan covers only the customer's share, and a changed share gives a new preview", async ({
  user,
  account,
  post,
  db,
}) => {
  const chargeId = await post(account, "charge", 900_00, { charge: { insuranceMinor: 720_00 } });
  const preview = await user.invoke("record_agreement", { plan: "3_payments" });
  expect(preview.confirmation.preview.total).toBe(1420.5);
  const denial = { chargeIds: [chargeId], shortfallMinor: 720_00, shortfallDueDate: "2027-03-31" };
  await post(account, "insurance", 0, denial);
  const freshPreview = await user.confirm(preview);
  expect([freshPreview.confirmation.preview.total, await db.paymentPlan.count()]).toEqual([
    2140.5, 0,
  ]);
  await user.confirm(freshPreview);
  expect(await db.account.findFirst({ include: { allocationCache: true } })).toMatchObject({
    isCacheStale: false,
    allocationCache: { summary: { outsidePlanMinor: 0, plan: { remainingMinor: 2140_50 } } },
  });
});

import { expect } from "vitest";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { isPostgresServer } from "@/tests/support/database";
import { PHONE } from "./fixtures";
import { test as base } from "./plan-fixtures";

const TOOL = "reschedule_installment";
const AGREED_DATES = ["03-15", "04-15", "05-15"];

const test = base.extend(
  "listDueDates",
  ({ db }) =>
    async () =>
      (await db.installment.findMany({ orderBy: { number: "asc" } })).map(({ dueDate }) =>
        dueDate.slice(5),
      ),
);

test("one installment gets a new date, the terms stay, and the customer gets a copy", async ({
  plan,
  user,
  db,
  listDueDates,
  runOn,
  outbox,
}) => {
  const preview = await user.invoke(TOOL, { new_date: "2027-04-25", payment_number: 2 });
  expect(preview.confirmation.preview).toMatchObject({
    payment: "$150.00",
    current_date: expect.stringContaining("April 15, 2027"),
    new_date: expect.stringContaining("April 25, 2027"),
  });
  expect(await listDueDates()).toEqual(AGREED_DATES);
  expect((await user.confirm(preview)).data.reference).toBe(plan.reference);
  expect(await listDueDates()).toEqual(["03-15", "04-25", "05-15"]);
  expect((await db.paymentPlan.findFirst()).terms.schedule[1].dueDate).toBe("2027-04-15");
  await runOn("03-02");
  expect(outbox.findByHeading("Your payment date has changed")[0].facts.join()).toMatch(
    /April 15.*April 25/,
  );

  await user.verify();
  expect((await user.invoke(TOOL, { new_date: "2027-03-20" })).message).toContain("has been used");
  expect(await listDueDates()).toEqual(["03-15", "04-25", "05-15"]);
});

test.for([
  [{ new_date: "2027-03-15" }, /from .*March 16, 2027 to .*March 25, 2027/],
  [{ new_date: "2027-03-26" }, /March 25, 2027/],
  [{ new_date: "2027-03-20", payment_number: 4 }, /can't be changed/],
])("%j is rejected", async ([input, expectedMessage], { plan, onCall, listDueDates }) => {
  expect((await onCall.use("account_summary")).agreement).toMatchObject({
    reference: plan.reference,
    next_payment: { latest_new_date: "2027-03-25" },
  });
  expect(await onCall.use(TOOL, input)).toEqual({
    rescheduled: false,
    next_step: expect.stringMatching(expectedMessage),
  });
  expect(await listDueDates()).toEqual(AGREED_DATES);
});

test("a weekly installment stays before the next one, and a repeat gets the first answer", async ({
  onCall,
}) => {
  await onCall.use("record_agreement", { plan: "13_weekly_payments" });
  expect((await onCall.use(TOOL, { new_date: "2027-03-15" })).rescheduled).toBe(false);
  const reply = await onCall.use(TOOL, { new_date: "2027-03-14" });
  expect(reply).toMatchObject({ rescheduled: true, previous_date: "2027-03-08" });
  expect(await onCall.use(TOOL, { new_date: "2027-03-14", payment_number: 1 })).toEqual(reply);
});

test("nothing changes without verification, a plan or a grace period", async ({
  onCall,
  call,
  db,
  listDueDates,
}) => {
  const getReason = async (caller) =>
    (await caller.use(TOOL, { new_date: "2027-03-16" })).next_step;
  expect(await getReason(onCall)).toContain("no payment plan");
  await onCall.use("record_agreement", { plan: "3_payments", first_payment_date: "2027-03-15" });
  expect(await getReason(await call({ number: PHONE }))).not.toMatch(/plan|March/);
  await saveSettings(db, { graceDays: 0 });
  expect(await getReason(onCall)).toContain("No payment date");
  expect(await listDueDates()).toEqual(AGREED_DATES);
});

test("a late installment can be rescheduled, and the plan breaks one grace period later", async ({
  plan: { reference },
  user,
  runOn,
  db,
}) => {
  const getStatus = async () => (await db.paymentPlan.findUnique({ where: { reference } })).status;
  await runOn("03-24");
  await user.verify();
  expect((await user.invoke(TOOL, { new_date: "2027-03-23" })).status).toBe("error");
  await user.complete(TOOL, { new_date: "2027-03-25" });
  await runOn("04-04");
  expect(await getStatus()).toBe("live");
  await runOn("04-05");
  expect(await getStatus()).toBe("broken");
});

test("autopay announces the new date, and charges only then", async ({
  plan,
  user,
  startAutopay,
  runOn,
  outbox,
  getBalance,
}) => {
  await startAutopay();
  await runOn("03-05", "03-14");
  await user.verify();
  expect((await user.complete(TOOL, { new_date: "2027-03-22" })).reference).toBe(plan.reference);
  await runOn("03-15", "03-21");
  expect(await getBalance()).toBe(450_00);
  expect(outbox.sent.at(-1).paragraphs[0]).toMatch(/We will take \$150.00 .*March 22, 2027/);
  await runOn("03-22");
  expect(await getBalance()).toBe(300_00);
});

test("a date cannot change while autopay's charge is in flight", async ({
  plan,
  user,
  account,
  db,
  listDueDates,
}) => {
  const preview = await user.invoke(TOOL, { new_date: "2027-03-22" });
  const charge = { id: "p", kind: "autopay", state: "processing", amountMinor: 150_00 };
  await db.payment.create({ data: { ...charge, accountId: account.id, createdAt: new Date() } });
  expect((await user.confirm(preview)).message).toContain("is being taken");
  expect(await listDueDates()).toEqual(plan.schedule.map(({ due_date: date }) => date.slice(5)));
});

test.runIf(isPostgresServer)(
  "of two racing changes one is made",
  async ({ plan, user, onCall, db }) => {
    const preview = await user.invoke(TOOL, { new_date: "2027-03-20" });
    const replies = await Promise.all([
      user.confirm(preview),
      onCall.use(TOOL, { new_date: "2027-04-20", payment_number: 2 }),
    ]);
    const changes = replies
      .map((reply) => reply.data ?? reply)
      .filter(({ rescheduled }) => rescheduled);
    expect(changes).toMatchObject([{ reference: plan.reference }]);
    await expect(
      db.installment.updateMany({ data: { rescheduledFrom: "2027-03-15" } }),
    ).rejects.toMatchObject({ code: "P2002" });
  },
);

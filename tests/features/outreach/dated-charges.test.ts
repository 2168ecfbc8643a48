import { expect } from "vitest";
import { liftHold } from "@/lib/features/billing";
import { runTransaction } from "@/lib/platform/db/transaction";
import { test as base } from "./fixtures";

// The clock starts on March 1, 2027.
const test = base
  /** Runs the jobs on each of `dates` in 2027, and returns the amount sentence of each new reminder. */
  .extend("listRemindersOn", ({ updateSettings, runJobsOn, smtp }) => async (...dates) => {
    await updateSettings({ sendsReminders: true });
    const previousCount = smtp.messages.length;
    for (const date of dates) await runJobsOn(`2027-${date}`);
    return smtp.messages
      .slice(previousCount)
      .filter(({ headers }) => headers.has("list"))
      .map(({ text }) =>
        /(\$[\d,.]+) on .*?((?:is|was) (?:past )?due)/s.exec(text).slice(1).join(" "),
      );
  });

test("a payment clears the overdue charge, and today's charge waits for its due date", async ({
  openOverdueAccount,
  post,
  listRemindersOn,
}) => {
  const account = await openOverdueAccount({ owes: 100_00 });
  await post(account, "charge", 85_00, { effectiveDate: "2027-03-01" });
  await post(account, "payment", 100_00, { effectiveDate: "2027-03-01" });
  expect(await listRemindersOn("03-01", "03-31")).toEqual([]);
  expect(await listRemindersOn("04-03")).toEqual(["$85.00 is past due"]);
});

test.for([
  ["was sent before the dispute", true],
  ["fell within the hold", false],
])(
  "reminders resume after a dispute that is not upheld, if the last step %s",
  async ([, isSentBefore], { db, staff, clock, openOverdueAccount, post, listRemindersOn }) => {
    const account = await openOverdueAccount({ owes: 500_00, dueDate: "2026-12-01" });
    if (isSentBefore) expect(await listRemindersOn("03-01")).toEqual(["$500.00 is past due"]);
    const { id } = await db.hold.create({
      data: {
        accountId: account.id,
        kind: "dispute",
        amountMinor: 200_00,
        reason: "Wrong",
        placedAt: new Date(clock.now()),
      },
    });
    await post(account, "payment", 300_00);
    expect(await listRemindersOn("03-10")).toEqual([]);
    await runTransaction(db, (tx) =>
      liftHold({ db: tx, actor: staff, now: clock.now() }, { id }, "Not upheld"),
    );
    expect(await listRemindersOn("03-12")).toEqual([]);
    expect(await listRemindersOn("03-13", "03-14", "03-24")).toEqual(
      Array(2).fill("$200.00 is past due"),
    );
  },
);

test("a remainder below the card minimum is not reminded until more is overdue", async ({
  openOverdueAccount,
  post,
  listRemindersOn,
}) => {
  const account = await openOverdueAccount({ owes: 50_30 });
  await post(account, "payment", 50_00);
  await post(account, "charge", 20_00, { charge: { dueDate: "2027-03-10" } });
  expect(await listRemindersOn("03-01", "03-11")).toEqual([]);
  expect(await listRemindersOn("03-13")).toEqual(["$20.30 is past due"]);
});

test("an insurer's share is not reminded, and its shortfall only after the new due date", async ({
  openOverdueAccount,
  post,
  listRemindersOn,
}) => {
  const account = await openOverdueAccount({ owes: 10_00 });
  const chargeId = await post(account, "charge", 900_00, {
    charge: { dueDate: "2027-01-20", insuranceMinor: 720_00 },
  });
  await post(account, "payment", 190_00);
  expect(await listRemindersOn("03-01")).toEqual([]);
  await post(account, "insurance", 600_00, {
    chargeIds: [chargeId],
    shortfallMinor: 120_00,
    shortfallDueDate: "2027-03-31",
  });
  expect(await listRemindersOn("03-02", "03-31")).toEqual([]);
  expect(await listRemindersOn("04-03")).toEqual(["$120.00 is past due"]);
});

test("an amount outside a live plan is reminded, on another day than the installment", async ({
  account,
  plan,
  post,
  listRemindersOn,
}) => {
  await post(account, "charge", 85_00, { charge: { dueDate: "2027-03-04" } });
  expect(await listRemindersOn("03-07")).toEqual(["$413.50 was due"]);
  expect(await listRemindersOn("03-08", "03-09")).toEqual(["$85.00 is past due"]);
  expect(await plan.status()).toBe("live");
});

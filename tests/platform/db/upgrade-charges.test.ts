import { expect } from "vitest";
import { refreshStaleAllocations } from "@/lib/features/billing";
import { listAccountsWithAllocation } from "@/lib/features/billing/accounts/list-accounts";
import { listDebtors } from "@/lib/features/outreach/list-debtors";
import { listDueOutreach } from "@/lib/features/outreach/list-due-outreach";
import { listReminderTriggers } from "@/lib/features/outreach/reminder-sequence";
import { loadReceivables } from "@/lib/features/reports/load-receivables";
import { connectDatabase } from "@/lib/platform/db/client";
import { applyMigrations } from "@/lib/platform/db/migrate";
import { readMigrations } from "@/lib/platform/db/read-migrations";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { runSql } from "@/tests/support/database";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { test } from "./backup-fixtures";
import { generateReleasedAccount, insertReleasedAccounts } from "./generate-released-accounts";
import { calculateReleasedPaidMinor, findReleasedOverdueDate } from "./released-billing-rules";

const ACCOUNT_COUNT = Number(process.env.UPGRADE_ACCOUNTS ?? 600);

/** The next installment that version 0.1.0 asked for. */
function findReleasedInstallment(plan, paidMinor) {
  let agreedMinor = 0;
  const next = plan.terms.schedule.find(
    ({ amountMinor }) => (agreedMinor += amountMinor) > paidMinor,
  );
  return { kind: "installment", dueDate: next.dueDate, amountMinor: agreedMinor - paidMinor };
}

function getReleasedState(account) {
  const plan = account.plans.find(({ status }) => status === "live");
  const balanceMinor = sumAmounts(account.entries);
  const paidMinor = plan && calculateReleasedPaidMinor(plan, account.entries);
  const dueDate = findReleasedOverdueDate(account);
  const trigger = plan
    ? findReleasedInstallment(plan, paidMinor)
    : dueDate && { kind: "overdue", dueDate, amountMinor: balanceMinor };
  return {
    balanceMinor,
    plan: plan ? { paidMinor, remainingMinor: plan.totalMinor - paidMinor } : null,
    trigger,
  };
}

async function listAllDebtors(db) {
  const debtors = [];
  for (;;) {
    const batch = await listDebtors(db, { gt: debtors.at(-1)?.id ?? "" });
    if (batch.length === 0) return debtors;
    debtors.push(...batch);
  }
}

test("an upgrade changes no balance or plan, reminds nobody new and repeats no reminder", async ({
  databases,
  cleanup,
}) => {
  const url = await databases.createEmpty();
  await applyMigrations(
    url,
    (await readMigrations()).filter(({ name }) => name < "20270110"),
  );
  const random = createSeededRandom(20270301);
  const accounts = Array.from({ length: ACCOUNT_COUNT }, (_, index) =>
    generateReleasedAccount(`account${String(index).padStart(6, "0")}`, random),
  );
  await insertReleasedAccounts(url, accounts);
  // Version 0.1.0 sent these accounts the step that was due on February 28.
  await runSql(
    url,
    `INSERT INTO "Contact" ("accountId", at, channel, outcome, about, address)
    SELECT id, '2027-02-28 15:00', 'email', 'sent', 'Balance due Feb 20, 2027: reminder for 3 days after', email
    FROM "Account" WHERE id LIKE '%0'`,
  );
  await applyMigrations(url);
  const db = connectDatabase(url, 2);
  cleanup.defer(() => db.$disconnect());
  await refreshStaleAllocations(db, Infinity);

  const released = new Map(accounts.map((account) => [account.id, getReleasedState(account)]));
  for (const { id, balanceMinor, allocation } of await listAccountsWithAllocation(db, {})) {
    const expected = released.get(id);
    expect({ balanceMinor, plan: allocation.plan }, id).toMatchObject({
      balanceMinor: expected.balanceMinor,
      plan: expected.plan,
    });
    expect(allocation.payableMinor - allocation.creditMinor, id).toBe(balanceMinor);
  }
  const plans = accounts.flatMap((account) => account.plans);
  expect(await db.paymentPlan.findMany({ orderBy: { id: "asc" } })).toMatchObject(
    accounts.flatMap((account) =>
      account.plans.map((plan) => ({
        ...plan,
        finalPaidMinor: plan.endedAt ? calculateReleasedPaidMinor(plan, account.entries) : 0,
      })),
    ),
  );
  expect(new Set(plans.map(({ status }) => status)).size).toBe(4);
  const { totals } = await loadReceivables(db, "2027-03-01");
  expect(totals.overdue + totals.not_due + totals.plan).toBe(
    released.values().reduce((sum, { balanceMinor }) => sum + Math.max(0, balanceMinor), 0),
  );

  // By June every due date has passed, so each sequence that will ever start has a trigger.
  const calendar = {
    today: "2027-06-01",
    toLocalDate: (at) => getLocalDate(at.getTime(), "America/New_York"),
  };
  const debtors = await listAllDebtors(db);
  for (const debtor of debtors) {
    const { trigger } = released.get(debtor.id);
    const { amountMinor: undatedMinor = 0 } =
      debtor.allocation.amountsDue.find(({ dueDate }) => !dueDate) ?? {};
    // A refund beyond the money received has no due date, so it is no longer reminded about.
    const isOverRefunded = trigger?.kind === "overdue" && undatedMinor > 0;
    if (isOverRefunded)
      expect(await db.charge.count({ where: { accountId: debtor.id, dueDate: null } })).toBe(0);
    const amountMinor = trigger && trigger.amountMinor - (isOverRefunded ? undatedMinor : 0);
    expect(listReminderTriggers(debtor, "USD", calendar), debtor.id).toEqual(
      amountMinor ? [{ ...trigger, amountMinor }] : [],
    );
  }

  const context = { db, now: Date.parse("2027-03-01T15:00Z") };
  const due = await listDueOutreach(context, await readSettings(db), debtors, "email");
  const isSentBefore = ({ debtor, step }) => debtor.id.endsWith("0") && step.date <= "2027-02-28";
  expect(due.length).toBeGreaterThan(ACCOUNT_COUNT / 10);
  expect(due.filter(isSentBefore)).toEqual([]);
});

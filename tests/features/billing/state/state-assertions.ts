// What must hold after every step of the model-based tests.
import { expect } from "vitest";
import { getAccountState } from "@/lib/features/billing/state/account-state";
import type { LedgerAllocation } from "@/lib/features/billing/state/allocation";
import { listReminderTriggers, findReminderStep } from "@/lib/features/outreach/reminder-sequence";
import { calculateAutopayStep } from "@/lib/features/payments/autopay/autopay-step";
import { findDefaultPayment } from "@/lib/features/payments/payment-amounts";
import { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { getBalanceUnits } from "./random-operations";
import {
  calculateExpectedState,
  sumUnits,
  UNIT_MINOR,
  type ExpectedState,
  type Model,
} from "./reference-model";

const BUSINESS = BusinessSettings.parse({});

const sumField = (items, field) => items.reduce((total, item) => total + item[field], 0);

export function expectSumsToAgree({ summary, charges }: LedgerAllocation) {
  const { plan, outsidePlanMinor, disputedMinor, insurancePendingMinor, creditMinor } = summary;
  const planMinor = plan?.remainingMinor ?? 0;
  const installments = plan?.installments ?? [];
  const sumParts = (charge) =>
    charge.insurancePaidMinor +
    charge.insurancePendingMinor +
    charge.paidMinor +
    charge.adjustedMinor +
    charge.openMinor;
  expect({
    balanceMinor:
      planMinor + outsidePlanMinor + disputedMinor + insurancePendingMinor - creditMinor,
    payableMinor: planMinor + sumAmounts(summary.amountsDue),
    installmentMinors: ["paidMinor", "remainingMinor"].map((field) =>
      sumField(installments, field),
    ),
    chargeMinors: charges.map(sumParts),
    hasNegativeAmount: /Minor":-/.test(JSON.stringify([charges, plan, summary.amountsDue])),
    asksWhileInCredit: creditMinor > 0 && summary.payableMinor + disputedMinor > 0,
  }).toEqual({
    balanceMinor: summary.balanceMinor,
    payableMinor: summary.payableMinor,
    installmentMinors: [plan?.paidMinor ?? 0, planMinor],
    chargeMinors: charges.map(({ amountMinor }) => amountMinor),
    hasNegativeAmount: false,
    asksWhileInCredit: false,
  });
}

/** Returns the account's state. A charge's description is its key in the model. */
export function expectAllocationToMatchModel(allocation: LedgerAllocation, model: Model) {
  expectSumsToAgree(allocation);
  const holds = Object.keys(model.holds).map((kind) => ({ kind, amountMinor: null }));
  const state = getAccountState({ allocation: allocation.summary, holds }, model.today);
  const expected = calculateExpectedState(model);
  const openMinorByCharge = Object.fromEntries(
    allocation.charges.map(({ description, openMinor }) => [description, openMinor]),
  );
  expect({ ...state, openMinorByCharge }).toMatchObject({
    ...expected,
    balanceMinor: getBalanceUnits(model) * UNIT_MINOR,
    chargeCount: Object.keys(expected.openMinorByCharge).length,
  });
  expectDemandsWithinDue(state, expected, model);
  return state;
}

/** Compares what reminders, autopay and the pay form would ask for with the model's amounts. */
function expectDemandsWithinDue(state, expected: ExpectedState, { today, plan }: Model) {
  const getInstallmentLimit = (dueDate) => {
    const installments = plan.installments.filter((each) => each.dueDate <= dueDate);
    const agreedMinor = sumUnits(installments) * UNIT_MINOR;
    return Math.min(agreedMinor - expected.plan.paidMinor, expected.plan.remainingMinor);
  };
  const debtor = { allocation: state, autopay: null, remindersRestartedAt: null };
  const triggers = listReminderTriggers(debtor, "USD", { today });
  const reminder = findReminderStep({ triggers, sent: [] }, "email", BUSINESS, today);
  if (reminder?.kind === "overdue") expect(reminder.amountMinor).toBe(expected.overdueMinor);
  if (reminder?.kind === "installment")
    expect(reminder.amountMinor).toBe(getInstallmentLimit(reminder.dueDate));

  const options = { currency: "USD", delayDays: 0, notice: null };
  const { notice } = calculateAutopayStep(state.plan?.installments ?? [], options, today);
  if (notice) {
    expect(notice.amountMinor).toBe(getInstallmentLimit(notice.dueDate));
    expect(notice.chargeOn >= notice.dueDate).toBe(true);
  }
  const payment = findDefaultPayment(state, today, "USD");
  expect(payment?.amountMinor ?? 0).toBeLessThanOrEqual(
    expected.outsidePlanMinor + (expected.plan?.remainingMinor ?? 0),
  );
}

/** Consequences that follow from the meaning of `operation`, whatever the reference model says. */
export function expectOperationEffect({ kind, entry, purpose }, before, after) {
  if (kind === "plan")
    expect(after).toMatchObject({
      outsidePlanMinor: 0,
      plan: { paidMinor: 0, remainingMinor: before.payableMinor },
    });
  if (purpose === "payOverdue") expect(after.overdueMinor).toBe(0);
  if (purpose === "payInstallment")
    expect(after.payableMinor).toBe(before.payableMinor - entry.units * UNIT_MINOR);
  if (kind === "days") expect(after.overdueMinor).toBeGreaterThanOrEqual(before.overdueMinor);
  if (kind === "placeHold") expect(after.overdueMinor).toBeLessThanOrEqual(before.overdueMinor);
}

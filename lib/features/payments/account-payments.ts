import {
  getAccountWithSettings,
  getHoldPolicy,
  listPaymentPlans,
  listPlansWithProgress,
  loadBill,
  type AccountWithSettings,
  type Bill,
  type HoldPolicy,
  type PlanWithProgress,
  type StoredPaymentPlan,
} from "@/lib/features/billing";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Autopay, Payment } from "@/lib/platform/db/generated/client";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { findAutopay, findUnknownPaymentCaseReference, listPayments } from "./payment-queries";

// The queries of the customer's billing pages. The caller has verified `accountId`.

interface AccountPayments extends AccountWithSettings {
  payments: Payment[];
  autopay: Autopay | null;
  /** The reference of the open case about a payment with an unknown outcome. */
  caseReference: string | null;
  holdPolicy: HoldPolicy;
}

export interface BillingOverview extends AccountPayments {
  bill: Bill;
  plans: StoredPaymentPlan[];
}

export async function loadAccountPayments(
  { db }: AppContext,
  accountId: string,
): Promise<AccountPayments> {
  const [{ account, business }, payments, autopay, caseReference] = await Promise.all([
    getAccountWithSettings(db, accountId),
    listPayments(db, accountId),
    findAutopay(db, accountId),
    findUnknownPaymentCaseReference(db, accountId),
  ]);
  const holdPolicy = getHoldPolicy(account, { hasUnknownPayment: caseReference !== null });
  return { account, business, payments, autopay, caseReference, holdPolicy };
}

/** `page` is the page of the bill's charges, counted from 1. */
export async function loadBillingOverview(
  context: AppContext,
  accountId: string,
  page = 1,
): Promise<BillingOverview> {
  const [accountPayments, plans] = await Promise.all([
    loadAccountPayments(context, accountId),
    listPaymentPlans(context.db, accountId),
  ]);
  return { ...accountPayments, plans, bill: await loadBill(context, accountPayments, page) };
}

export async function findAccountPlan(
  { db, now }: AppContext,
  accountId: string,
  reference: string,
): Promise<(AccountWithSettings & { plan: PlanWithProgress; today: string }) | null> {
  const { account, business } = await getAccountWithSettings(db, accountId);
  const today = getLocalDate(now, business.timeZone);
  const plans = await listPlansWithProgress(db, account, today);
  const plan = plans.find((each) => each.reference === reference);
  return plan ? { account, business, plan, today } : null;
}

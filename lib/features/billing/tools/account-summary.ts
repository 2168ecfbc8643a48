import { z } from "zod";
import { defineReadTool } from "@/lib/runtime/tools/define-tool";
import { toMajorUnits } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getHoldPolicy } from "../holds/hold-policy";
import { listRescheduleWindows } from "../plans/reschedule-installment";
import { getAccountState, getPayByDate, sumInstallmentsDueBy } from "../state/account-state";
import { buildOfferSummary, createPresentedOffersGrant } from "./offer-summary";
import { REQUIRES_VERIFIED_ACCOUNT, requireVerifiedAccount } from "./require-verified-account";

/** Limits the length of a spoken reply. The billing page lists every charge. */
const RECENT_ENTRY_COUNT = 5;

export const accountSummaryTool = defineReadTool({
  id: "account_summary",
  allowsBillLink: true,
  title: "Your balance",
  description:
    "What the verified customer owes and when, what insurance has yet to pay, the latest items, and the plan or the plans on offer.",
  input: z.strictObject({}),
  requires: REQUIRES_VERIFIED_ACCOUNT,
  async run(_input, context) {
    const { db, now } = context;
    const snapshot = await requireVerifiedAccount(context);
    const { account, business } = snapshot;
    const toMajor = (amountMinor: number): number => toMajorUnits(amountMinor, business.currency);
    const entries = await db.ledgerEntry.findMany({
      where: { accountId: account.id },
      orderBy: [{ effectiveDate: "desc" }, { id: "desc" }],
      take: RECENT_ENTRY_COUNT,
    });
    const today = getLocalDate(now, business.timeZone);
    const activePlan = getAccountState(account, today).plan ?? undefined;
    const next = getHoldPolicy(account).hidesPaymentPrompts
      ? undefined
      : activePlan?.installments.find(({ state }) => state !== "paid" && state !== "paused");
    const data = {
      ...buildOfferSummary(snapshot, now),
      agreement: activePlan && {
        reference: activePlan.reference,
        remaining: toMajor(activePlan.remainingMinor),
        left_to_pay: toMajor(activePlan.remainingMinor),
        next_payment: next && {
          due_date: getPayByDate(next),
          amount: toMajor(sumInstallmentsDueBy(activePlan.installments, getPayByDate(next))),
          latest_new_date: listRescheduleWindows(snapshot, today).find(
            ({ number }) => number === next.number,
          )?.latest,
        },
      },
      recent_items: entries.toReversed().map(({ effectiveDate, description, amountMinor }) => ({
        date: effectiveDate,
        description: description.slice(0, 60),
        amount: toMajor(amountMinor),
      })),
    };
    return { ok: true, data, grants: [createPresentedOffersGrant(snapshot, now)] };
  },
});

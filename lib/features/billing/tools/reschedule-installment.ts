import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { createErrorWithReason } from "@/lib/runtime/errors";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineDateField } from "@/lib/runtime/tools/field-schemas";
import type { ToolContext, ToolFailure } from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import { formatMoney, toMajorUnits } from "@/lib/shared/money/money";
import { toFailure, type Failure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import {
  formatAccountName,
  getAccountWithSettings,
  lockAccount,
  type AccountWithSettings,
} from "../accounts/account-snapshot";
import {
  buildInstallmentChange,
  rescheduleInstallment,
  type InstallmentChange,
  type RescheduleErrorCode,
} from "../plans/reschedule-installment";
import { hasActiveAutopay } from "../plans/schedule-autopay";
import { getVerifiedAccountId } from "../verification/account-grant";
import {
  getAccountLockKey,
  REQUIRES_VERIFIED_ACCOUNT,
  requireVerifiedAccount,
} from "./require-verified-account";

const INVALID_NUMBER_MESSAGE = "Give the payment's number in the plan, such as 2.";

function toToolFailure({ error: { code, message } }: Failure<RescheduleErrorCode>): ToolFailure {
  const error =
    code === "unavailable"
      ? createErrorWithReason("TOOL_REJECTED", message)
      : createInputError([{ pointer: `/${code}`, message }]);
  return { ok: false, error };
}

/** Also fails while an autopay charge is in flight, because a new date cannot recall it. */
async function validateChange(
  { db, now }: ToolContext,
  snapshot: AccountWithSettings,
  selection: { number?: number; toDate: string },
): Promise<Result<InstallmentChange, RescheduleErrorCode>> {
  const inFlightCount = await db.payment.count({
    where: {
      accountId: snapshot.account.id,
      kind: "autopay",
      state: { in: ["started", "processing"] },
    },
  });
  return inFlightCount > 0
    ? toFailure("unavailable", "An automatic payment is being taken. Try again once it has ended.")
    : buildInstallmentChange(snapshot, selection, getLocalDate(now, snapshot.business.timeZone));
}

export const rescheduleInstallmentTool = defineLocalWriteTool({
  id: "reschedule_installment",
  allowsBillLink: true,
  title: "Change a payment date",
  description:
    "Give one payment of the plan a later date, within its grace period. Each plan allows this once.",
  input: z.strictObject({
    new_date: defineDateField("New date"),
    payment_number: z
      .int(INVALID_NUMBER_MESSAGE)
      .min(1, INVALID_NUMBER_MESSAGE)
      .meta({ title: "Payment number", description: "Leave it out for the next unpaid payment." })
      .optional(),
  }),
  requires: REQUIRES_VERIFIED_ACCOUNT,
  spoken: { flag: "rescheduled" },
  // A date is in the window of at most one installment, so it identifies the change.
  repeatKey: ({ new_date: toDate }, context) => [getVerifiedAccountId(context), toDate ?? null],

  async freeze({ new_date: toDate, payment_number: number }, context) {
    const snapshot = await requireVerifiedAccount(context);
    const { account, business } = snapshot;
    const result = await validateChange(context, snapshot, { number, toDate });
    if (!result.ok) return toToolFailure(result);
    const change = result.data;
    const autopayNote = (await hasActiveAutopay(context, account.id))
      ? " Autopay follows the new date, and we email you before the charge."
      : "";
    const preview = {
      account: formatAccountName(account),
      payment: formatMoney(change.amountMinor, business.currency),
      current_date: formatDate(change.fromDate),
      new_date: formatDate(change.toDate),
      what_happens: `Your other payments stay as they are. You can do this once on this plan.${autopayNote}`,
    };
    const request = { accountId: account.id, change };
    return { ok: true, request, preview, lockKey: getAccountLockKey(account.id) };
  },

  async apply({ accountId, change }, context) {
    await lockAccount(context.db, accountId);
    const snapshot = await getAccountWithSettings(context.db, accountId);
    const current = await validateChange(context, snapshot, change);
    if (!current.ok) return toToolFailure(current);
    if (!isDeepStrictEqual(current.data, change)) {
      const error = createErrorWithReason("TOOL_REJECTED", "Your plan has changed.");
      return { ok: false, error, refresh: "plan" };
    }
    await rescheduleInstallment(context, accountId, change);
    const { reference, amountMinor, fromDate, toDate } = change;
    const { currency } = snapshot.business;
    const amount = toMajorUnits(amountMinor, currency);
    return {
      ok: true,
      data: { rescheduled: true, reference, amount, previous_date: fromDate, due_date: toDate },
      message: `Your ${formatMoney(amountMinor, currency)} payment is now due ${formatDate(toDate)}.`,
    };
  },
});

import { nanoid } from "nanoid";
import { MoneyTable } from "@/app/_components/billing/money-table";
import { formatPaymentReference, getPaymentLabel } from "@/app/_components/billing/payment-display";
import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { PostForm } from "@/app/_components/post-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { findRefundableCharge } from "@/lib/features/payments";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { getAccountActionPath, withAccount } from "../_account-page";
import { MoneyField } from "../../_money-field";

export default defineStaffPage(
  { access: "owner" },
  withAccount(async (account, { context, business, query, form }) => {
    const { currency, timeZone } = business;
    const charge = await findRefundableCharge(context, account.id, query.payment ?? "");
    if (!charge) return notFoundScreen;
    const { payment, refundableMinor } = charge;
    const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
    const rows = [
      {
        label: `${getPaymentLabel(payment)} ${formatPaymentReference(payment)}`,
        detail: formatDateTime(payment.createdAt.getTime(), timeZone),
        amount: formatAmount(payment.amountMinor),
      },
      { label: "Left to refund", amount: formatAmount(Math.max(0, refundableMinor)) },
      { label: "Balance now", amount: formatAmount(account.balanceMinor) },
    ];
    const table = <MoneyTable caption="The payment" rows={rows} />;
    if (refundableMinor <= 0)
      return { title: "Nothing is left to refund", content: <div className="card">{table}</div> };
    return {
      title: "Refund a payment",
      lead: "What you refund will be owed again, unless the account was overpaid. To forgive it too, give a credit afterwards. A refund stops autopay, and cannot be undone.",
      content: (
        <PostForm
          action={getAccountActionPath(account.id, "refunds")}
          hidden={{ paymentId: payment.id, nonce: nanoid() }}
          className="card space-y-6"
        >
          {table}
          <MoneyField
            name="amount"
            label="Amount to refund"
            currency={currency}
            amountMinor={
              account.allocation.creditMinor > 0
                ? Math.min(account.allocation.creditMinor, refundableMinor)
                : refundableMinor
            }
            required
            form={form}
          />
          <Field name="note" label="Why?" maxLength={MAX_TEXT_CHARS} required form={form} />
          <button className="button-danger">Send the refund</button>
        </PostForm>
      ),
    };
  }),
);

import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { InvokeForm, PostForm } from "@/app/_components/post-form";
import { getMinimumChargeMinor } from "@/lib/features/billing";
import {
  buildPaymentPreview,
  findDefaultPayment,
  findNextPlanPayment,
  validatePaymentAmount,
  type BillingOverview,
} from "@/lib/features/payments";
import { formatMoney, toMajorUnits } from "@/lib/shared/money/money";
import { formatDate } from "@/lib/shared/time/format-time";

interface Props {
  overview: BillingOverview;
  offersAutopay: boolean;
  form: FormState | null;
}

interface PayButtonProps {
  overview: BillingOverview;
  amountMinor: number;
  className: string;
  children: ReactNode;
}

/** Submits the preview that the page shows, which the server compares with the one it freezes. */
function PayButton({ overview, amountMinor, className, children }: PayButtonProps): ReactNode {
  const preview = buildPaymentPreview(overview, amountMinor, overview.bill.today);
  const amount = toMajorUnits(amountMinor, overview.business.currency);
  return (
    <div className="space-y-1">
      <button
        name="payment"
        value={JSON.stringify({ amount, preview })}
        className={`${className} w-full sm:w-auto`}
      >
        {children}
      </button>
      <p className="text-sm text-muted">
        {preview.toward_plan !== undefined &&
          `${preview.toward_plan} goes to your plan and ${preview.toward_other_charges} to other charges. `}
        Balance afterwards: {preview.balance_afterwards}.
      </p>
    </div>
  );
}

export function PaymentForm({ overview, offersAutopay, form }: Props): ReactNode {
  const {
    account,
    business,
    bill: { state, today },
  } = overview;
  const { currency } = business;
  const { payableMinor, disputedMinor, plan } = state;
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const minimumMinor = getMinimumChargeMinor(currency);
  if (payableMinor + disputedMinor < minimumMinor)
    return (
      <p>
        {formatAmount(payableMinor + disputedMinor)} is less than the {formatAmount(minimumMinor)}{" "}
        that we can take by card. You can pay it with your next bill or at the front desk.
      </p>
    );
  const next = findDefaultPayment(state, today, currency);
  const customAmountForm = (
    <details open={form?.fields.some(({ field }) => field === "arguments.amount")}>
      <summary className="link">{next ? "Pay another amount" : "Make a payment anyway"}</summary>
      <InvokeForm tool="pay" accountId={account.id} className="space-y-4 pt-3">
        <Field
          name="arguments.amount"
          label="Amount to pay now"
          inputMode="decimal"
          autoComplete="off"
          required
          form={form}
          className="max-w-48"
        />
        <button className="button-plain">Review payment</button>
      </InvokeForm>
    </details>
  );
  // The balance is disputed: paying is allowed, but no amount is asked for.
  if (!next) return customAmountForm;
  const installmentMinor =
    findNextPlanPayment(plan?.installments ?? [], currency)?.amountMinor ?? 0;
  const offersInstallment =
    ![next.amountMinor, payableMinor].includes(installmentMinor) &&
    validatePaymentAmount(installmentMinor, state, currency) === null;
  return (
    <>
      <p>
        Pay <strong>{business.name}</strong> by card, through Stripe.{" "}
        {next.isDueNow
          ? `${formatAmount(next.amountMinor)} is due now.`
          : next.dueDate !== null &&
            `Your next payment is ${formatAmount(next.amountMinor)}, due ${formatDate(next.dueDate)}.`}
      </p>
      <PostForm
        action="/api/billing/pay"
        hidden={{ accountId: account.id, nonce: nanoid() }}
        className="space-y-4"
      >
        {offersAutopay &&
          plan &&
          plan.installments.filter(({ remainingMinor }) => remainingMinor > 0).length > 1 && (
            <label className="choice">
              <input
                type="checkbox"
                name="autopay"
                value="true"
                className="size-5 shrink-0 accent-accent"
              />
              <span>
                Also turn on autopay
                <span className="block text-sm text-muted">
                  Optional. The same card pays the rest of the plan, and you can stop at any time.
                </span>
              </span>
            </label>
          )}
        <PayButton overview={overview} amountMinor={next.amountMinor} className="button">
          Pay {formatAmount(next.amountMinor)}
        </PayButton>
        {offersInstallment && (
          <PayButton overview={overview} amountMinor={installmentMinor} className="button-plain">
            Pay {formatAmount(installmentMinor)} on your plan
          </PayButton>
        )}
        {next.amountMinor < payableMinor && (
          <PayButton overview={overview} amountMinor={payableMinor} className="button-plain">
            Pay all {formatAmount(payableMinor)}
          </PayButton>
        )}
      </PostForm>
      {customAmountForm}
    </>
  );
}

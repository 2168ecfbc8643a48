import type { ReactNode } from "react";
import { getAccountPath } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";
import { formatShortDate } from "@/lib/shared/time/format-time";
import type { AccountSectionProps } from "./_section-props";

export function BalanceSection({
  overview: { account, state },
  locale: { currency },
}: AccountSectionProps): ReactNode {
  const path = getAccountPath(account.id);
  const { overdueMinor, overdueSince, nextAmountDue } = state;
  const nextDueDate = nextAmountDue?.dueDate;
  const figures = [
    {
      label: "Overdue",
      amountMinor: overdueMinor,
      detail: overdueSince && `Since ${formatShortDate(overdueSince)}`,
      className: "text-danger",
    },
    {
      label: "Due later",
      amountMinor: state.outsidePlanMinor - overdueMinor,
      detail: nextDueDate ? `Next on ${formatShortDate(nextDueDate)}` : "No due date",
    },
    { label: "On the plan", amountMinor: state.plan?.remainingMinor ?? 0 },
    { label: "Disputed", amountMinor: state.disputedMinor },
    { label: "Expected from insurance", amountMinor: state.insurancePendingMinor },
    { label: "Credit", amountMinor: state.creditMinor },
  ];
  return (
    <section className="card space-y-5">
      <div className="flex flex-col justify-between gap-4 sm:flex-row sm:items-center">
        <div>
          <h2 className="text-sm font-medium tracking-normal text-muted">
            {account.balanceMinor < 0 ? "In credit" : "Balance"}
          </h2>
          <p className="text-3xl font-semibold tracking-tight tabular-nums">
            {formatMoney(Math.abs(account.balanceMinor), currency)}
          </p>
        </div>
        <div className="actions">
          <a href={`${path}/post?kind=payment`} className="button">
            Record a payment
          </a>
          <a href={`${path}/post?kind=charge`} className="button-plain">
            Add a charge
          </a>
          <a href={`${path}/statement`} className="button-plain">
            Statement
          </a>
        </div>
      </div>
      <dl className="grid grid-cols-2 gap-4 border-t border-line pt-5 sm:grid-cols-3 2xl:flex 2xl:justify-between">
        {figures.map(({ label, amountMinor, detail, className = "" }) => (
          <div key={label}>
            <dt className="text-sm text-muted">{label}</dt>
            <dd
              className={`text-lg tabular-nums ${amountMinor > 0 ? `font-semibold ${className}` : "text-muted"}`}
            >
              {formatMoney(amountMinor, currency)}
            </dd>
            {amountMinor > 0 && detail && <dd className="text-sm text-muted">{detail}</dd>}
          </div>
        ))}
      </dl>
    </section>
  );
}

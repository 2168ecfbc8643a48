import type { ReactNode } from "react";
import type { Bill } from "@/lib/features/billing";
import { formatMoney } from "@/lib/shared/money/money";

type Figure = [label: string, amountMinor: number];

/** The parts of the balance, apart from those that the headline states in full. */
function listFigures({ state, status }: Bill): Figure[] {
  if (status.kind === "on_hold") return [];
  const getUnstatedAmount = (kind: Bill["status"]["kind"], amountMinor: number): number =>
    status.kind === kind ? 0 : amountMinor;
  const isShareStated = "amountMinor" in status && status.amountMinor === state.payableMinor;
  const planFigures: Figure[] = state.plan
    ? [
        ["Left on your plan", state.plan.remainingMinor],
        ["Owed outside the plan", state.outsidePlanMinor],
      ]
    : [];
  const otherFigures: Figure[] = [
    ["Your share in all", state.plan || isShareStated ? 0 : state.payableMinor],
    ["In dispute", getUnstatedAmount("disputed", state.disputedMinor)],
    ["Waiting for insurance", getUnstatedAmount("insurance_pending", state.insurancePendingMinor)],
    ["Your credit", getUnstatedAmount("credit", state.creditMinor)],
  ];
  return [...planFigures, ...otherFigures.filter(([, amountMinor]) => amountMinor > 0)];
}

export function BillFigures({ bill }: { bill: Bill }): ReactNode {
  const figures = listFigures(bill);
  return (
    figures.length > 0 && (
      <dl className="grid grid-cols-2 gap-3">
        {figures.map(([label, amountMinor]) => (
          <div
            key={label}
            className="flex flex-col justify-between rounded-xl border border-line bg-white px-4 py-3 odd:last:col-span-2"
          >
            <dt className="text-sm text-muted">{label}</dt>
            <dd className="text-lg font-semibold tabular-nums">
              {formatMoney(amountMinor, bill.currency)}
            </dd>
          </div>
        ))}
      </dl>
    )
  );
}

import type { ReactNode } from "react";
import { SummaryList } from "@/app/_components/summary-list";
import { formatPlanLines } from "@/lib/features/billing";
import { MoneyTable } from "./money-table";

type DisplayedTerms = Parameters<typeof formatPlanLines>[0];

/** Renders the payee and the total, then each installment. */
export function PlanTermsCard({
  terms,
  heading = "Payments",
}: {
  terms: DisplayedTerms;
  heading?: string;
}): ReactNode {
  const { termLines, scheduleLines } = formatPlanLines(terms);
  const facts = termLines.map(([label, value]) => ({ label, value }));
  return (
    <div className="card space-y-4">
      <SummaryList facts={facts} />
      <h2 className="border-t border-line pt-4">{heading}</h2>
      <MoneyTable
        caption={heading}
        rows={scheduleLines.map(([label, amount]) => ({ label, amount }))}
      />
    </div>
  );
}

import type { ReactNode } from "react";
import { JsonView } from "@/app/_components/result/json-view";
import { deserializePlanTerms, formatPlanLines, SerializedPlanTerms } from "@/lib/features/billing";
import type { Approval } from "@/lib/features/reports";
import { isJsonObject } from "@/lib/shared/json";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { AmountColumns, EvidenceList, type EvidenceFact } from "./_evidence-list";

/** The stored preview. Later changes to prices, plans or settings do not affect it. */
export function ApprovedTerms({
  approval,
  timeZone,
}: {
  approval: Approval;
  timeZone: string;
}): ReactNode {
  const { preview } = approval;
  if (!isJsonObject(preview) || Object.keys(preview).length === 0)
    return <p>No terms were shown. Sending the request was the approval.</p>;
  const serializedTerms = SerializedPlanTerms.safeParse(preview).data;
  if (serializedTerms) {
    const terms = deserializePlanTerms(serializedTerms);
    const schedule = terms.schedule.map(({ dueDate, amountMinor }): [string, string] => [
      formatShortDate(dueDate),
      formatMoney(amountMinor, terms.currency),
    ]);
    const facts: EvidenceFact[] = [
      ["Account", <JsonView key="account" data={preview.account ?? null} timeZone={timeZone} />],
      ...formatPlanLines(terms).termLines,
      ["Payments", <AmountColumns key="schedule" lines={schedule} />],
    ];
    return <EvidenceList facts={facts} />;
  }
  const facts = Object.entries(preview).map(([key, value = null]): EvidenceFact => [
    formatKeyAsLabel(key),
    value !== null && value !== "" && <JsonView data={value} timeZone={timeZone} />,
  ]);
  return <EvidenceList facts={facts} />;
}

import type { ReactNode } from "react";
import { JsonView } from "@/app/_components/result/json-view";
import { getApprovalPath } from "@/app/staff/_front-desk/paths";
import { formatChannel } from "@/app/staff/accounts/_format-channel";
import { FactList, PhoneLink, RecordSection } from "@/app/staff/inbox/_record-parts";
import { getCaseApprover, type CaseDetails, type ExecutionCaseRecord } from "@/lib/features/cases";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime } from "@/lib/shared/time/format-time";

export interface CaseSectionProps {
  details: CaseDetails & { record: ExecutionCaseRecord };
  business: Pick<BusinessSettings, "timeZone" | "country">;
}

export function ApprovalSection({
  details: { record, approverName },
  business: { timeZone, country },
}: CaseSectionProps): ReactNode {
  const { execution, customerPhone: phone } = record;
  const customer = wrapBidiIsolate(record.customerName);
  const approval = {
    customer: `${customer} approved this`,
    staff: `${wrapBidiIsolate(approverName ?? "")} approved this for ${customer}`,
    autopay: `Autopay started this charge for ${customer}`,
  }[getCaseApprover(execution)];
  return (
    <RecordSection
      title="What was approved"
      action={
        <a href={getApprovalPath(execution.id)} className="link py-0.5 whitespace-nowrap">
          See the approval
        </a>
      }
    >
      <p>
        {approval} on {formatDateTime(execution.createdAt.getTime(), timeZone)}.
      </p>
      <div className="rounded-lg bg-paper px-3 py-2 [&_dl>div]:grid-cols-[minmax(5.25rem,auto)_1fr] [&_dl>div]:gap-x-3 [&_dt]:col-span-1">
        <JsonView data={execution.preview} timeZone={timeZone} />
      </div>
      <FactList
        facts={[
          { label: "Channel", value: formatChannel(execution.channel) },
          { label: "Email", value: record.customerEmail },
          { label: "Phone", value: phone && <PhoneLink phone={phone} country={country} /> },
        ]}
      />
    </RecordSection>
  );
}

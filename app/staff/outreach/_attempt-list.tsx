import type { ReactNode } from "react";
import { Badge, type BadgeTone } from "@/app/_components/badge";
import { formatHolderName, getAccountPath } from "@/lib/features/billing";
import {
  describeAttemptReason,
  describeEncodedStep,
  type OutreachAttemptRecord,
} from "@/lib/features/outreach";
import { formatDateTime } from "@/lib/shared/time/format-time";

const OUTCOME_BADGES = {
  skipped: ["Skipped", "plain"],
  sent: ["Sent", "accent"],
  rejected: ["Not delivered", "danger"],
  dialled: ["Dialled", "caution"],
  placed: ["Placed", "accent"],
  not_placed: ["Not placed", "danger"],
  unknown: ["May have been placed", "caution"],
} satisfies Record<OutreachAttemptRecord["outcome"], [string, BadgeTone]>;

interface Props {
  contacts: OutreachAttemptRecord[];
  timeZone: string;
  showsHolder?: boolean;
}

export function OutreachAttemptList({ contacts, timeZone, showsHolder }: Props): ReactNode {
  return (
    <ul className="divide-y divide-line">
      {contacts.map((attempt) => {
        const latest = attempt.result ?? attempt;
        const reason = describeAttemptReason(latest);
        const [label, tone] = OUTCOME_BADGES[latest.outcome];
        return (
          <li key={attempt.id} className="space-y-1 py-3 wrap-anywhere first:pt-0 last:pb-0">
            <p className="flex flex-wrap items-center gap-2 font-medium">
              {showsHolder && (
                <a href={getAccountPath(attempt.accountId)} className="link">
                  {formatHolderName(attempt.account)}
                </a>
              )}
              {attempt.channel === "email" ? "Email" : "Call"}
              {attempt.address && ` to ${attempt.address}`} <Badge tone={tone}>{label}</Badge>
            </p>
            {reason && <p>{reason}</p>}
            <p className="text-sm text-muted">
              {formatDateTime(attempt.at.getTime(), timeZone)} ·{" "}
              {describeEncodedStep(attempt.about)}
            </p>
          </li>
        );
      })}
    </ul>
  );
}

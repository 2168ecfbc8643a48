import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Section } from "@/app/_components/section";
import { SessionTimeline } from "@/app/_components/staff/session-timeline";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { formatChannel } from "../_format-channel";
import { getAccountActionPath } from "./_account-page";
import { AccountActionForm } from "./_action-form";
import type { AccountSectionProps } from "./_section-props";

export function VerificationSection({
  overview,
  locale: { timeZone },
  form,
  customerNoun,
}: AccountSectionProps): ReactNode {
  const { account, failureCounters, verifications } = overview;
  return (
    <Section title="Verification">
      {failureCounters.map(({ key, label, count, max, isLocked, resetsAt }) => (
        <p key={key}>
          {label} {isLocked && <Badge tone="danger">Locked</Badge>}
          <span className="block text-sm text-muted">
            {Math.min(count, max)} of {max} tries failed. Clears{" "}
            {formatDateTime(resetsAt.getTime(), timeZone)}.
          </span>
        </p>
      ))}
      {failureCounters.length > 0 && (
        <AccountActionForm
          id="unlock"
          action={getAccountActionPath(account.id, "unlock")}
          summary="Lift the locks"
          effect={`Every count above goes back to zero, for the ${customerNoun} and for anyone who is guessing.`}
          label={`How do you know it is the ${customerNoun}?`}
          button="Clear the failed tries"
          form={form}
        />
      )}
      {verifications.length === 0 && (
        <p className="text-muted">Nobody has verified for this account yet.</p>
      )}
      {verifications.map(({ id, sessionId, channel, at }, index) => (
        <details key={id} open={index === 0}>
          <summary className="py-1 font-medium">
            {formatChannel(channel)}, {formatDateTime(at.getTime(), timeZone)}
          </summary>
          <div className="pt-3">
            <SessionTimeline
              events={overview.sessionEvents.filter((event) => event.sessionId === sessionId)}
              timeZone={timeZone}
            />
          </div>
        </details>
      ))}
    </Section>
  );
}

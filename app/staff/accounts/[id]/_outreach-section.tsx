import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { OutreachAttemptList } from "@/app/staff/outreach/_attempt-list";
import { OUTREACH_PATH } from "@/app/staff/outreach/_channels";
import type { OutreachAttemptRecord } from "@/lib/features/outreach";
import type { AccountSectionProps } from "./_section-props";

const MAX_VISIBLE_ATTEMPTS = 5;

export function OutreachSection({
  overview,
  locale,
  attempts,
}: AccountSectionProps & { attempts: OutreachAttemptRecord[] }): ReactNode {
  return (
    <Section title="Reminders and calls">
      {attempts.length === 0 ? (
        <p className="text-muted">None has been sent or skipped.</p>
      ) : (
        <OutreachAttemptList
          contacts={attempts.slice(0, MAX_VISIBLE_ATTEMPTS)}
          timeZone={locale.timeZone}
        />
      )}
      {attempts.length > MAX_VISIBLE_ATTEMPTS && (
        <a href={`${OUTREACH_PATH}?account=${overview.account.id}`} className="link">
          See all reminders and calls
        </a>
      )}
    </Section>
  );
}

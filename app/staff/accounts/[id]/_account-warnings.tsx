import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { getStaffCasePath } from "@/lib/features/cases";
import { formatLocalDate, type AccountSectionProps } from "./_section-props";

export function AccountWarnings({
  overview: { openCases, failedJobs, failureCounters },
  locale,
}: AccountSectionProps): ReactNode {
  const isLocked = failureCounters.some((item) => item.isLocked);
  if (openCases.length + failedJobs.length === 0 && !isLocked) return null;
  return (
    <Notice tone="caution">
      {openCases.map(({ id, reference, title }) => (
        <p key={id}>
          This account has an open case:{" "}
          <a href={getStaffCasePath(id)} className="font-medium underline underline-offset-4">
            {title}, {reference}
          </a>
          . Check it before you record money.
        </p>
      ))}
      {isLocked && (
        <p>Too many failed tries have locked verification. You can lift the locks below.</p>
      )}
      {failedJobs.map(({ id, subject, state, lastError, createdAt }) => (
        <p key={id}>
          An email about {subject} from {formatLocalDate(createdAt, locale)}{" "}
          {state === "failed" ? "could not be sent" : "has not gone yet, and will be tried again"}.
          <span className="block text-sm">{lastError}</span>
        </p>
      ))}
    </Notice>
  );
}

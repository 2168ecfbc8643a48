import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import type { PersonOverview } from "@/lib/features/booking";
import { getStaffCasePath } from "@/lib/features/cases";
import { PersonAlerts } from "./person-alerts";

/** The person's alert, open cases and failed emails. */
export function PersonWarnings({ overview }: { overview: PersonOverview }): ReactNode {
  return (
    <>
      <PersonAlerts people={[overview.person]} />
      <UnfinishedWorkNotice overview={overview} />
    </>
  );
}

function UnfinishedWorkNotice({
  overview: { person, openCases, failedJobs },
}: {
  overview: PersonOverview;
}): ReactNode {
  if (openCases.length + failedJobs.length === 0) return null;
  return (
    <Notice tone="caution">
      {openCases.map(({ id, reference, title }) => (
        <p key={id}>
          <bdi>{person.name}</bdi> has an open case:{" "}
          <a href={getStaffCasePath(id)} className="font-medium underline underline-offset-4">
            {title}, {reference}
          </a>
          . Look at it before you change anything.
        </p>
      ))}
      {failedJobs.map(({ id, subject, state, lastError }) => (
        <p key={id}>
          Mail about {subject}{" "}
          {state === "failed" ? "could not be sent" : "has not gone yet, and will be tried again"}.
          <span className="block text-sm">{lastError}</span>
        </p>
      ))}
    </Notice>
  );
}

import type { ReactNode } from "react";
import { z } from "zod";
import { EmptyState } from "@/app/_components/empty-state";
import type { PageContext } from "@/app/_server/define-page";
import { SettingsButton } from "@/app/staff/settings/_settings-form";
import { getFailingJobs } from "@/lib/features/settings";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatDateTime } from "@/lib/shared/time/format-time";

const RETURN_PATH = "/staff/status";

const EmailJobPayload = z
  .object({ to: z.string().optional(), subject: z.string().optional() })
  .catch({});

export async function renderFailingJobs(call: PageContext<"owner">): Promise<ReactNode> {
  const { jobs, count } = await getFailingJobs(call.context);
  if (count === 0) {
    return (
      <EmptyState title="Nothing has failed">
        Email that cannot be sent is listed here. It is retried for three days, unless the mail
        server rejects it for good.
      </EmptyState>
    );
  }
  const rows = jobs.map(({ id, type, payload, state, runAt, attempts, lastError }) => {
    const { to, subject } = EmailJobPayload.parse(payload);
    const next = `Next try: ${formatDateTime(runAt.getTime(), call.business.timeZone)}.`;
    return (
      <li key={id} className="row grid-cols-[1fr_auto]">
        <div className="text-sm">
          <p className="text-base">
            <span className="font-semibold">{subject ?? formatKeyAsLabel(type)}</span>{" "}
            {to && `to ${to}`}
          </p>
          <p className="text-danger">{lastError}</p>
          <p className="text-muted">
            Tries: {attempts}. {state === "failed" ? "Given up." : next}
          </p>
        </div>
        <SettingsButton name="retry" hidden={{ id }} returnPath={RETURN_PATH}>
          Retry
        </SettingsButton>
      </li>
    );
  });
  return (
    <>
      <ul className="rows">{rows}</ul>
      {count > 1 && (
        <SettingsButton
          name="retry"
          className="button-plain"
          returnPath={RETURN_PATH}
        >{`Retry all ${count}`}</SettingsButton>
      )}
    </>
  );
}

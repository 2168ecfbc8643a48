import type { ReactNode } from "react";
import { getConflictsPath } from "@/app/staff/conflicts/_paths";
import type { ScheduleException } from "@/lib/features/booking";
import { formatCount } from "@/lib/shared/text/format-count";
import { formatDate } from "@/lib/shared/time/format-time";
import { SettingsButton } from "./_settings-form";

interface Props {
  exceptions: ScheduleException[];
  /** Undefined for holidays. */
  providerId?: string;
  version: string;
  returnPath: string;
}

export function ScheduleExceptionList({
  exceptions,
  providerId,
  version,
  returnPath,
}: Props): ReactNode {
  if (exceptions.length === 0) return null;
  return (
    <ul className="rows">
      {exceptions.map(({ date, description, conflictCount }) => (
        <li key={date} className="row grid-cols-[1fr_auto]">
          <div>
            <p className="font-semibold">{formatDate(date)}</p>
            <p className="text-sm text-muted">{description}</p>
            {conflictCount > 0 && (
              <a href={getConflictsPath({ providerId, date })} className="link text-sm">
                {formatCount(conflictCount, "appointment")} to reschedule
              </a>
            )}
          </div>
          <SettingsButton
            name="remove-date"
            hidden={{ providerId, date, version }}
            returnPath={returnPath}
          >
            Remove<span className="sr-only"> {formatDate(date)}</span>
          </SettingsButton>
        </li>
      ))}
    </ul>
  );
}

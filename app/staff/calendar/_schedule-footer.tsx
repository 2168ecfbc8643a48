import type { ReactNode } from "react";
import { CsvLink } from "@/app/_components/staff/csv-link";
import type { AppointmentFilter } from "@/lib/features/reports";
import { SCHEDULE_SHORTCUTS } from "../_workspace/schedule-shortcuts";
import { MarkList } from "./_grid/appointment-marks";

/** `csvFilter` has the dates and the provider that the schedule shows. */
export function ScheduleFooter({ csvFilter }: { csvFilter: AppointmentFilter }): ReactNode {
  return (
    <div className="relative flex flex-wrap items-center gap-x-3 border-t border-line bg-white px-4 text-xs text-muted [print-color-adjust:exact] not-print:max-md:hidden">
      <MarkList marks={["confirmed", "arrived", "alert", "balance_due", "needs_rescheduling"]} />
      <details className="ml-auto noscript:hidden print:hidden">
        <summary className="py-1.5 font-medium hover:text-ink">Keys</summary>
        <dl
          id="schedule-keys"
          className="absolute right-4 bottom-full z-40 mb-2 grid grid-cols-[auto_auto] gap-x-4 gap-y-1.5 rounded-lg border border-line bg-white p-4 shadow-lg"
        >
          {SCHEDULE_SHORTCUTS.map(([description, keys]) => (
            <div key={keys} className="contents">
              <dt className="font-semibold text-ink">{keys}</dt>
              <dd>{description}</dd>
            </div>
          ))}
        </dl>
      </details>
      <span className="*:text-xs noscript:ml-auto">
        <CsvLink list="appointments" filter={csvFilter} label="Download as CSV" />
      </span>
    </div>
  );
}

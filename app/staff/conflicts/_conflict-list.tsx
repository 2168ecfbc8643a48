import type { ReactNode } from "react";
import { EmptyState } from "@/app/_components/empty-state";
import { QueryForm } from "@/app/_components/post-form";
import { PrintButton } from "@/app/_components/print-button";
import { withFilters } from "@/app/_components/staff/list-controls";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import type { PageContext } from "@/app/_server/define-page";
import { CALENDAR_PATH } from "@/app/staff/_front-desk/paths";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import {
  AVAILABILITY_CONFLICT_LABELS,
  listConflicts,
  loadConflictDetails,
  type ConflictDetails,
  type ConflictFilter,
} from "@/lib/features/booking";
import { formatCount } from "@/lib/shared/text/format-count";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { buildAppointmentColumns, getSubstituteName } from "./_columns";
import { CONFLICT_REVIEW_PATH, getSelectionVersion } from "./_paths";

function buildColumns(call: PageContext<"staff">, next: string): TableColumn<ConflictDetails>[] {
  const [personColumn, ...appointmentColumns] = buildAppointmentColumns(call);
  return [
    {
      label: personColumn.label,
      render: (row) => (
        <div className="flex items-center gap-3">
          <input
            type="checkbox"
            name={row.appointment.reference}
            value={getSelectionVersion(row.appointment)}
            defaultChecked
            aria-label={`Select ${row.appointment.person.name}, ${row.appointment.reference}`}
            className="size-5 shrink-0 accent-accent print:hidden"
          />
          <div>{personColumn.render(row)}</div>
        </div>
      ),
    },
    ...appointmentColumns,
    {
      label: "Reason",
      isSecondary: true,
      render: ({ conflict }) => AVAILABILITY_CONFLICT_LABELS[conflict],
    },
    {
      label: "Free at that time",
      render: (row) => {
        const { reference, startsAt, person } = row.appointment;
        const date = getLocalDate(startsAt.getTime(), call.business.timeZone);
        return (
          <>
            <bdi className="block">
              {getSubstituteName(row) ?? <span className="text-caution">Nobody</span>}
            </bdi>
            <a
              href={withFilters(
                CALENDAR_PATH,
                {},
                { date, appointment: reference, action: "reschedule", next },
              )}
              className="link inline-block py-0.5 print:hidden"
            >
              Another time<span className="sr-only"> for {person.name}</span>
            </a>
          </>
        );
      },
    },
  ];
}

/** Lists the conflicts that match `filter`. `next` is the path to return to after a change. */
export async function renderConflictList(
  call: PageContext<"staff">,
  filter: ConflictFilter,
  next: string,
): Promise<ReactNode> {
  const conflicts = await listConflicts(call.context, filter);
  const rows = await loadConflictDetails(call.context, conflicts);
  if (rows.length === 0) {
    return (
      <EmptyState title="No appointment needs rescheduling">
        An appointment is listed here when time off, a holiday, a change of hours or an archived
        provider or room affects it.
      </EmptyState>
    );
  }
  const reassignableCount = rows.filter(({ substitute }) => substitute).length;
  return (
    <PinnedForm key={next}>
      <QueryForm action={CONFLICT_REVIEW_PATH} hidden={{ next }} className="space-y-3">
        <div>
          <h2>
            {formatCount(conflicts.length, { one: "appointment needs", many: "appointments need" })}{" "}
            rescheduling
          </h2>
          <p className="text-sm text-muted">
            {rows.length < conflicts.length && `These are the first ${rows.length}. `}
            {reassignableCount === 0 ? "None" : reassignableCount} of them can stay at the same time
            with another provider or room.
          </p>
        </div>
        <RecordTable
          label="Appointments to reschedule"
          columns={buildColumns(call, next)}
          rows={rows.toSorted((a, b) => Number(!a.substitute) - Number(!b.substitute))}
          getRowKey={({ appointment }) => appointment.id}
        />
        <div className="actions bottom-0 bg-paper py-2 sm:sticky print:hidden">
          {reassignableCount > 0 && (
            <button name="operation" value="reassign" className="button">
              Reschedule selected
            </button>
          )}
          <button name="operation" value="cancel" className="button-plain">
            Cancel selected
          </button>
          <button name="operation" value="keep" className="button-plain">
            Keep as booked
          </button>
          <PrintButton />
        </div>
      </QueryForm>
    </PinnedForm>
  );
}

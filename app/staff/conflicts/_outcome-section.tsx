import type { ReactNode } from "react";
import { RecordTable } from "@/app/_components/staff/record-table";
import type { PageContext } from "@/app/_server/define-page";
import type { ConflictOutcome, ContactAppointment } from "@/lib/features/booking";
import { buildAppointmentColumns } from "./_columns";

export const OUTCOME_LABELS = {
  provider_changed: "Provider changed",
  room_changed: "Room changed",
  canceled: "Canceled, with no fee",
  kept: "Kept as booked",
  stale: "Someone changed it in the meantime",
  no_conflict: "It no longer needs rescheduling",
  no_substitute: "Nobody is free at that time",
} satisfies Record<ConflictOutcome, string>;

export interface OutcomeRow {
  appointment: ContactAppointment;
  label: string;
}

/** Renders nothing if `rows` is empty. */
export function renderOutcomeSection(
  call: PageContext<"staff">,
  { title, columnLabel }: { title: string; columnLabel: string },
  rows: OutcomeRow[],
): ReactNode {
  if (rows.length === 0) return null;
  return (
    <section className="space-y-2">
      <h2>
        {title} ({rows.length})
      </h2>
      <RecordTable<OutcomeRow>
        label={title}
        columns={[
          ...buildAppointmentColumns(call),
          { label: columnLabel, render: ({ label }) => <bdi>{label}</bdi> },
        ]}
        rows={rows}
        getRowKey={({ appointment }) => appointment.id}
      />
    </section>
  );
}

import type { ReactNode } from "react";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import type { UnfinishedAppointment } from "@/lib/features/reports";
import { formatCount } from "@/lib/shared/text/format-count";
import { AppointmentStatusBadge } from "../_front-desk/appointment-status-badge";
import { getStaffAppointmentPath } from "../_front-desk/paths";
import { formatReportTime, ReportSection, type ReportView } from "./_report-parts";

export function AppointmentsSection({
  appointments,
  view,
}: {
  appointments: UnfinishedAppointment[];
  view: ReportView;
}): ReactNode {
  const title = "Not checked out";
  if (appointments.length === 0)
    return <ReportSection title={title} note="No appointment is left to check out." />;
  const columns: TableColumn<UnfinishedAppointment>[] = [
    { label: view.customerLabel, render: ({ person }) => person.name },
    { label: "Time", render: ({ startsAt }) => formatReportTime(startsAt.getTime(), view) },
    { label: "Service", isSecondary: true, render: ({ service }) => service.name },
    { label: "Provider", isSecondary: true, render: ({ provider }) => provider.name },
    { label: "Status", render: ({ status }) => <AppointmentStatusBadge status={status} /> },
  ];
  return (
    <ReportSection
      title={title}
      note={`${formatCount(appointments.length, "appointment")} to check out, or to mark as a no-show.`}
    >
      <RecordTable
        label="Appointments not checked out"
        columns={columns}
        rows={appointments}
        getRowKey={({ reference }) => reference}
        getRowHref={({ reference }) => getStaffAppointmentPath(reference)}
      />
    </ReportSection>
  );
}

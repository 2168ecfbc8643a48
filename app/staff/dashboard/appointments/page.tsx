import { parseListQuery } from "@/app/_components/staff/list-query";
import { AppointmentStatusBadge } from "@/app/staff/_front-desk/appointment-status-badge";
import { getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { formatChannel } from "@/app/staff/accounts/_format-channel";
import {
  AppointmentFilter,
  listAppointmentRows,
  listReportProviders,
  selectAppointments,
} from "@/lib/features/reports";
import { CappedPageNumber } from "@/lib/platform/db/pagination";
import { formatMoney } from "@/lib/shared/money/money";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { buildProviderSelect } from "../_filter-form";
import { APPOINTMENT_FILTER_LABELS, LIST_PATHS } from "../_labels";
import { renderListScreen } from "../_list-screen";

export default defineStaffPage({ access: "staff" }, async ({ context, business, query }) => {
  const { now } = context;
  const { timeZone, currency } = business;
  const { filter, notice } = parseListQuery(AppointmentFilter, query);
  const [page, providers] = await Promise.all([
    listAppointmentRows(
      context,
      selectAppointments(filter, timeZone),
      CappedPageNumber.parse(query.page),
    ),
    listReportProviders(context),
  ]);
  return renderListScreen({
    ...{ filter, notice, page },
    title: "Appointments",
    path: LIST_PATHS.appointments,
    csv: { list: "appointments" },
    selects: [
      buildProviderSelect(providers),
      {
        name: "status",
        label: "Status",
        anyLabel: "Any status",
        options: APPOINTMENT_FILTER_LABELS,
      },
    ],
    getRowHref: ({ reference }) => getStaffAppointmentPath(reference),
    columns: [
      {
        label: formatKeyAsLabel(business.customerNoun),
        render: ({ person }) => <bdi>{person.name}</bdi>,
      },
      {
        label: "Time",
        render: ({ startsAt }) => formatListDateTime(startsAt.getTime(), now, timeZone),
      },
      { label: "Service", isSecondary: true, render: ({ service }) => service.name },
      { label: "Provider", isSecondary: true, render: ({ provider }) => provider.name },
      { label: "Status", render: ({ status }) => <AppointmentStatusBadge status={status} /> },
      { label: "Channel", isSecondary: true, render: ({ channel }) => formatChannel(channel) },
      {
        label: "Price",
        isNumeric: true,
        isSecondary: true,
        render: ({ priceMinor }) => formatMoney(priceMinor, currency),
      },
    ],
  });
});

import type { AppointmentStatusFilter, CaseAge, DateRange } from "@/lib/features/reports";
import { formatShortDate } from "@/lib/shared/time/format-time";

export const DASHBOARD_PATH = "/staff/dashboard";

export const LIST_PATHS = {
  appointments: `${DASHBOARD_PATH}/appointments`,
  payments: `${DASHBOARD_PATH}/payments`,
  plans: `${DASHBOARD_PATH}/plans`,
  cases: `${DASHBOARD_PATH}/cases`,
};

export const CASE_AGE_LABELS = {
  hour: "Under an hour",
  day: "Under a day",
  week: "Under a week",
  older: "Older",
} satisfies Record<CaseAge, string>;

export const APPOINTMENT_FILTER_LABELS = {
  not_cancelled: "All but canceled",
  kept: "Kept or upcoming",
  booked: "Booked",
  arrived: "Checked in",
  done: "Checked out",
  no_show: "No-show",
  cancelled: "Canceled",
} satisfies Record<AppointmentStatusFilter, string>;

export function formatDateRange({ from, to }: DateRange): string {
  return from === to ? formatShortDate(from) : `${formatShortDate(from)} to ${formatShortDate(to)}`;
}

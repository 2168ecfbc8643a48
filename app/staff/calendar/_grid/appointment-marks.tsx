import {
  CalendarX,
  Check,
  CircleCheckBig,
  DollarSign,
  LogIn,
  TriangleAlert,
  UserX,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { APPOINTMENT_STATUS_BADGES } from "../../_front-desk/appointment-status-badge";
import type { AppointmentMark } from "./grid-model";

export const MARK_STYLES = {
  confirmed: { label: "Confirmed", Icon: Check, className: "text-ink" },
  arrived: {
    label: APPOINTMENT_STATUS_BADGES.arrived.label,
    Icon: LogIn,
    className: "bg-green-800 text-white",
  },
  done: {
    label: APPOINTMENT_STATUS_BADGES.done.label,
    Icon: CircleCheckBig,
    className: "text-muted",
  },
  no_show: {
    label: APPOINTMENT_STATUS_BADGES.no_show.label,
    Icon: UserX,
    className: "text-danger",
  },
  alert: { label: "Alert", Icon: TriangleAlert, className: "text-danger" },
  balance_due: { label: "Balance due", Icon: DollarSign, className: "text-caution" },
  needs_rescheduling: {
    label: "Needs rescheduling",
    Icon: CalendarX,
    className: "bg-danger text-white",
  },
} satisfies Record<AppointmentMark, { label: string; Icon: LucideIcon; className: string }>;

export function MarkIcon({ mark }: { mark: AppointmentMark }): ReactNode {
  const { Icon, className } = MARK_STYLES[mark];
  return (
    <Icon
      aria-hidden
      strokeWidth={2.5}
      className={`size-4 shrink-0 rounded-sm p-0.5 ${className}`}
    />
  );
}

export function MarkList({ marks }: { marks: AppointmentMark[] }): ReactNode {
  return marks.map((mark) => (
    <span key={mark} className="inline-flex items-center gap-1 whitespace-nowrap">
      <MarkIcon mark={mark} />
      {MARK_STYLES[mark].label}
    </span>
  ));
}

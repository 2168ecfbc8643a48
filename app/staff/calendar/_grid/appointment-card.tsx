import type { ComponentProps, ReactNode } from "react";
import { SERVICE_COLOR_CLASSES } from "../../_front-desk/service-color-classes";
import { MARK_STYLES, MarkIcon } from "./appointment-marks";
import { toPositionStyle, type GridAppointment } from "./grid-model";

interface Props extends ComponentProps<"a"> {
  appointment: GridAppointment;
  rowCount: number;
  /** The room in a provider's column, and the provider in a room's. */
  detail?: string;
  isSelected: boolean;
  /** Another position is proposed for it. */
  isMoving: boolean;
}

export function AppointmentCard({
  appointment,
  rowCount,
  detail,
  isSelected,
  isMoving,
  ...linkProps
}: Props): ReactNode {
  const { personName, serviceName, timeLabel, minutes, marks, laneIndex, laneCount } = appointment;
  const markLabels = marks.map((mark) => MARK_STYLES[mark].label);
  const details = [`${minutes} min`, detail].filter(Boolean).join(" · ");
  const isOver = marks.includes("done") || marks.includes("no_show");
  const rowSpan = appointment.bottom - appointment.top;
  return (
    <a
      {...linkProps}
      data-reference={appointment.reference}
      draggable={false}
      aria-current={isSelected ? "true" : undefined}
      title={[personName, timeLabel, serviceName, details, ...markLabels].join(" · ")}
      style={{
        ...toPositionStyle(appointment, rowCount),
        left: `${(100 * laneIndex) / laneCount}%`,
        width: `${100 / laneCount}%`,
      }}
      className={`group absolute scroll-mt-14 scroll-ml-16 rounded-md px-0.5 py-px outline-offset-0 select-none focus-visible:z-10 ${isSelected ? "touch-none" : ""}`}
    >
      <span
        className={`block h-full overflow-hidden rounded-[5px] border-l-3 pr-1 pl-1.5 text-xs/4 group-hover:brightness-95 print:text-[9px]/3 ${SERVICE_COLOR_CLASSES[appointment.color]} ${isOver || isMoving ? "bg-white! ring-1 ring-line ring-inset" : ""} ${isSelected ? "outline-2 outline-ink" : marks.includes("needs_rescheduling") ? "outline-1 outline-danger outline-dashed" : ""} ${rowSpan > 2 ? "pt-0.5" : ""}`}
      >
        <span className="flex items-center gap-px">
          <bdi className="min-w-0 flex-1 truncate text-left text-[13px] font-semibold print:text-[10px]">
            {personName}
          </bdi>
          {marks.map((mark) => (
            <MarkIcon key={mark} mark={mark} />
          ))}
        </span>{" "}
        <span className={rowSpan < 2 ? "sr-only" : "block truncate"}>
          {timeLabel} · {serviceName}
        </span>{" "}
        <span className={rowSpan < 3 ? "sr-only" : "block truncate text-ink/80"}>{details}</span>{" "}
        <span className="sr-only">{markLabels.join(", ")}</span>
      </span>
      {appointment.isMovable && (
        <span
          data-resize-handle
          className="absolute inset-x-1 bottom-0 h-1.5 cursor-ns-resize after:mx-auto after:block after:h-0.5 after:w-6 after:rounded-full group-hover:after:bg-ink/50 noscript:hidden print:hidden"
        />
      )}
    </a>
  );
}

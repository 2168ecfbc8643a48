import type { ScheduleColumn, ScheduleEntry } from "@/lib/features/booking";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDateWithoutYear, formatTime } from "@/lib/shared/time/format-time";
import { mergeIntervals, toTimeInterval, type TimeInterval } from "@/lib/shared/time/intervals";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { CALENDAR_PATH } from "../../_front-desk/paths";
import {
  GRID_ROW_MINUTES,
  type AppointmentMark,
  type GridAppointment,
  type GridColumn,
  type GridModel,
  type GridProposal,
  type RowRange,
} from "./grid-model";
import { buildTimeAxis, toRowRange } from "./time-axis";

const ROWS_PER_HOUR = 60 / GRID_ROW_MINUTES;
/** 9 AM to 5 PM, shown when nobody works. */
const DEFAULT_RANGE = { top: 9 * ROWS_PER_HOUR, bottom: 17 * ROWS_PER_HOUR };

/** The panel's unconfirmed booking or, with `reference`, its unconfirmed move. */
export interface ProposedSlot {
  startsAt: number;
  reference?: string;
  minutes?: number;
  providerId?: string;
  roomId?: string;
}

interface GridOptions {
  timeZone: string;
  now: number;
  /** The columns are one provider's dates. */
  isWeek?: boolean;
  proposedSlot?: ProposedSlot;
}

function listMarks(entry: ScheduleEntry): AppointmentMark[] {
  const { status } = entry;
  const marks: AppointmentMark[] = [];
  if (entry.needsRescheduling) marks.push("needs_rescheduling");
  if (entry.person.staffAlert) marks.push("alert");
  if (entry.hasBalanceDue) marks.push("balance_due");
  if (status !== "booked" && status !== "cancelled") marks.push(status);
  else if (entry.confirmedAt) marks.push("confirmed");
  return marks;
}

/** Gives each range the first free lane. Transitively overlapping ranges share one `laneCount`. */
export function assignLanes<Range extends RowRange>(
  ranges: Range[],
): (Range & { laneIndex: number; laneCount: number })[] {
  const clusters: { laneBottoms: number[]; members: (Range & { laneIndex: number })[] }[] = [];
  for (const range of ranges.toSorted((a, b) => a.top - b.top)) {
    let cluster = clusters.at(-1);
    if (!cluster || range.top >= Math.max(...cluster.laneBottoms)) {
      cluster = { laneBottoms: [], members: [] };
      clusters.push(cluster);
    }
    const freeIndex = cluster.laneBottoms.findIndex((bottom) => bottom <= range.top);
    const laneIndex = freeIndex < 0 ? cluster.laneBottoms.length : freeIndex;
    cluster.laneBottoms[laneIndex] = range.bottom;
    cluster.members.push({ ...range, laneIndex });
  }
  return clusters.flatMap(({ laneBottoms, members }) =>
    members.map((member) => ({ ...member, laneCount: laneBottoms.length })),
  );
}

function buildAppointments(
  column: ScheduleColumn,
  rowStarts: (number | null)[],
  timeZone: string,
): GridAppointment[] {
  return assignLanes(
    column.appointments.flatMap((entry) => {
      const { startsAt, endsAt } = toTimeInterval(entry);
      const range = toRowRange(rowStarts, { startsAt, endsAt });
      if (!range) return [];
      const startsOnDate = getLocalDate(startsAt, timeZone) === column.date;
      // A shorter card could not show a line of text.
      const top = Math.min(range.top, rowStarts.length - 1);
      return {
        top,
        bottom: Math.max(range.bottom, top + 1),
        reference: entry.reference,
        personName: entry.person.name,
        serviceName: entry.service.name,
        providerId: entry.providerId,
        providerName: entry.provider.name,
        roomName: entry.room?.name,
        color: entry.service.color,
        marks: listMarks(entry),
        startsAt,
        minutes: (endsAt - startsAt) / MINUTE_MS,
        timeLabel: formatTime(startsAt, timeZone),
        isMovable: entry.status === "booked" && startsOnDate,
      };
    }),
  );
}

function buildShades(column: ScheduleColumn, rowStarts: (number | null)[]): GridColumn["shades"] {
  const workingSpans = mergeIntervals(column.workingSpans);
  const closedSpans = [...workingSpans, undefined].map((span, index) => ({
    startsAt: workingSpans[index - 1]?.endsAt ?? -Infinity,
    endsAt: span?.startsAt ?? Infinity,
  }));
  const toRanges = (spans: TimeInterval[]): RowRange[] =>
    spans.flatMap((span) => toRowRange(rowStarts, span) ?? []);
  const closedLabel = workingSpans.length > 0 ? "" : (column.holiday ?? "Not working");
  return [
    ...toRanges(closedSpans).map((range) => ({
      ...range,
      kind: "closed" as const,
      label: closedLabel,
    })),
    ...toRanges(mergeIntervals(column.timeOff)).map((range) => ({
      ...range,
      kind: "time_off" as const,
      label: closedLabel ? "" : "Time off",
    })),
  ];
}

function describeColumn(
  { provider, room, date, holiday }: ScheduleColumn,
  isWeek = false,
): Pick<GridColumn, "title" | "subtitle" | "href"> {
  if (isWeek) {
    const [title = "", monthDay] = formatDateWithoutYear(date).split(", ");
    const subtitle = [monthDay, holiday].filter(Boolean).join(" · ");
    return { title, subtitle, href: `${CALENDAR_PATH}?date=${date}` };
  }
  const resource = provider ?? room;
  return {
    title: resource?.name ?? "No room",
    subtitle: resource?.archivedAt ? "Archived" : (provider?.title ?? ""),
  };
}

function locateProposal(
  columns: ScheduleColumn[],
  getRowStarts: (column: ScheduleColumn) => (number | null)[],
  { proposedSlot: slot, timeZone }: GridOptions,
): GridProposal | undefined {
  if (!slot) return undefined;
  const entry = columns
    .flatMap(({ appointments }) => appointments)
    .find(({ reference }) => reference === slot.reference);
  const providerId = slot.providerId ?? entry?.providerId;
  const roomId = slot.roomId ?? entry?.roomId ?? undefined;
  const currentMs = entry ? entry.endsAt.getTime() - entry.startsAt.getTime() : undefined;
  const durationMs = slot.minutes ? slot.minutes * MINUTE_MS : currentMs;
  const { startsAt } = slot;
  const span = { startsAt, endsAt: startsAt + (durationMs ?? GRID_ROW_MINUTES * MINUTE_MS) };
  const label = [formatTime(startsAt, timeZone), durationMs && `${durationMs / MINUTE_MS} min`]
    .filter(Boolean)
    .join(" · ");
  for (const [columnIndex, column] of columns.entries()) {
    const isTarget = column.provider
      ? column.provider.id === providerId
      : column.room?.id === roomId;
    const range = isTarget && toRowRange(getRowStarts(column), span);
    if (range) return { ...range, columnIndex, label };
  }
  return undefined;
}

/** The rows span every working window and appointment, and an hour on each side. */
export function buildGridModel(columns: ScheduleColumn[], options: GridOptions): GridModel {
  const { timeZone, now, isWeek } = options;
  const axis = buildTimeAxis(
    columns.map(({ date }) => date),
    timeZone,
  );
  const getDayRowStarts = ({ date }: ScheduleColumn): (number | null)[] =>
    axis.rowStartsByDate.get(date) ?? [];
  const listRanges = (getSpans: (column: ScheduleColumn) => TimeInterval[]): RowRange[] =>
    columns.flatMap((column) =>
      getSpans(column).flatMap((span) => toRowRange(getDayRowStarts(column), span) ?? []),
    );
  const workingRanges = listRanges(({ workingSpans }) => workingSpans);
  const ranges = [
    ...(workingRanges.length > 0 ? workingRanges : [DEFAULT_RANGE]),
    ...listRanges(({ appointments }) => appointments.map(toTimeInterval)),
  ];
  const firstHour = Math.floor(Math.min(...ranges.map(({ top }) => top)) / ROWS_PER_HOUR) - 1;
  const lastHour = Math.ceil(Math.max(...ranges.map(({ bottom }) => bottom)) / ROWS_PER_HOUR) + 1;
  const proposal = locateProposal(columns, getDayRowStarts, options);
  const sliceVisibleRows = <Row>(rows: Row[]): Row[] =>
    rows.slice(
      Math.max(0, Math.floor(Math.min(firstHour * ROWS_PER_HOUR, proposal?.top ?? Infinity))),
      Math.ceil(Math.max(lastHour * ROWS_PER_HOUR, proposal?.bottom ?? 0)),
    );
  const getRowStarts = (column: ScheduleColumn): (number | null)[] =>
    sliceVisibleRows(getDayRowStarts(column));
  const today = getLocalDate(now, timeZone);

  return {
    rows: sliceVisibleRows(axis.rows).map(({ time, label }) =>
      time.endsWith(":00") ? { label, hourLabel: label.replace(":00", "") } : { label },
    ),
    columns: columns.map((column, index) => {
      const resource = column.provider ?? column.room;
      const rowStarts = getRowStarts(column);
      return {
        key: isWeek ? String(index) : (resource?.id ?? "none"),
        ...describeColumn(column, isWeek),
        providerId: column.provider?.id,
        roomId: column.room?.id,
        isBookable: column.date >= today && resource?.archivedAt === null,
        rowStarts,
        shades: buildShades(column, rowStarts),
        appointments: buildAppointments(column, rowStarts, timeZone),
      };
    }),
    proposal: locateProposal(columns, getRowStarts, options),
  };
}

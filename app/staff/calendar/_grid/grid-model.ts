// What the server sends to the grid. Positions are fractional row indexes.
import type { Appointment, ServiceColor } from "@/lib/features/booking";

export const GRID_ROW_MINUTES = 15;

export type AppointmentMark =
  | "needs_rescheduling"
  | "alert"
  | "balance_due"
  | "confirmed"
  | Exclude<Appointment["status"], "booked" | "cancelled">;

export interface RowRange {
  top: number;
  bottom: number;
}

export interface GridAppointment extends RowRange {
  reference: string;
  personName: string;
  serviceName: string;
  providerId: string;
  providerName: string;
  roomName?: string;
  color: ServiceColor;
  marks: AppointmentMark[];
  startsAt: number;
  minutes: number;
  timeLabel: string;
  isMovable: boolean;
  /** Overlapping appointments divide the column's width into `laneCount` lanes. */
  laneIndex: number;
  laneCount: number;
}

export interface GridColumn {
  key: string;
  title: string;
  subtitle: string;
  href?: string;
  providerId?: string;
  roomId?: string;
  /** Whether it has booking links, and accepts appointments from other columns. */
  isBookable: boolean;
  /** The instant of each row. Null where a daylight-saving transition gives the date no such time. */
  rowStarts: (number | null)[];
  shades: (RowRange & { kind: "closed" | "time_off"; label: string })[];
  appointments: GridAppointment[];
}

/** A proposed position: of a drag, or of the panel's unconfirmed booking or move. */
export interface GridProposal extends RowRange {
  columnIndex: number;
  label: string;
}

export interface GridModel {
  /** `hourLabel` is set on each row that starts an hour. */
  rows: { label: string; hourLabel?: string }[];
  columns: GridColumn[];
  proposal?: GridProposal;
}

/** Appends `params` to `schedulePath`, which has a query string. */
export function appendPanelParams(schedulePath: string, params: NodeJS.Dict<string>): string {
  const entries = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  return `${schedulePath}&${new URLSearchParams(entries).toString()}`;
}

/** Returns null if no row contains `instant`. */
export function getRowPosition(rowStarts: (number | null)[], instant: number): number | null {
  const rowMs = GRID_ROW_MINUTES * 60_000;
  for (const [index, start] of rowStarts.entries()) {
    if (start !== null && start <= instant && instant < start + rowMs)
      return index + (instant - start) / rowMs;
  }
  return null;
}

export function toPositionStyle(
  { top, bottom }: RowRange,
  rowCount: number,
): { top: string; height: string } {
  const toPercent = (rows: number): string => `${((100 * rows) / rowCount).toFixed(3)}%`;
  return { top: toPercent(top), height: toPercent(bottom - top) };
}

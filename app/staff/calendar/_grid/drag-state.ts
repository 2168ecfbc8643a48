import {
  GRID_ROW_MINUTES,
  type GridAppointment,
  type GridModel,
  type GridProposal,
} from "./grid-model";

export interface DragState {
  /** The model at the start of the drag. The grid keeps rendering it, so a refresh moves nothing. */
  model: GridModel;
  appointment: GridAppointment;
  originColumnIndex: number;
  columnIndex: number;
  rowIndex: number;
  minutes: number;
}

export type DragTarget = Partial<Pick<DragState, "columnIndex" | "rowIndex" | "minutes">>;

export function createDragState(
  model: GridModel,
  columnIndex: number,
  appointment: GridAppointment,
): DragState {
  const { top, minutes } = appointment;
  const rowIndex = Math.floor(top);
  return { model, appointment, originColumnIndex: columnIndex, columnIndex, rowIndex, minutes };
}

/** Clamps `target` to the grid. A row or column that cannot be booked is ignored. */
export function applyDragTarget(drag: DragState, target: DragTarget): DragState {
  const { columns, rows } = drag.model;
  const { columnIndex = drag.columnIndex, rowIndex = drag.rowIndex } = target;
  const isAllowed = columnIndex === drag.originColumnIndex || columns[columnIndex]?.isBookable;
  const { minutes = drag.minutes } = target;
  const moved = {
    ...drag,
    columnIndex: isAllowed ? columnIndex : drag.columnIndex,
    rowIndex: Math.min(Math.max(rowIndex, 0), rows.length - 1),
  };
  if (columns[moved.columnIndex]?.rowStarts[moved.rowIndex] === null) return drag;
  const minimumMinutes = Math.min(GRID_ROW_MINUTES, drag.appointment.minutes);
  const maximumMinutes = Math.max(drag.minutes, (rows.length - moved.rowIndex) * GRID_ROW_MINUTES);
  return { ...moved, minutes: Math.min(Math.max(minutes, minimumMinutes), maximumMinutes) };
}

/** On its original row an appointment keeps its minute, such as 9:10. On another it snaps to the row. */
function resolveStart(drag: DragState): { startsAt: number; top: number; timeLabel: string } {
  const { model, appointment, rowIndex } = drag;
  const getRowStart = (columnIndex: number): number =>
    model.columns[columnIndex]?.rowStarts[rowIndex] ?? appointment.startsAt;
  const rowStart = getRowStart(drag.columnIndex);
  if (rowIndex !== Math.floor(appointment.top))
    return { startsAt: rowStart, top: rowIndex, timeLabel: model.rows[rowIndex]?.label ?? "" };
  const offsetMs = appointment.startsAt - getRowStart(drag.originColumnIndex);
  return { startsAt: rowStart + offsetMs, top: appointment.top, timeLabel: appointment.timeLabel };
}

export function isDragChanged(drag: DragState): boolean {
  return (
    drag.columnIndex !== drag.originColumnIndex ||
    drag.rowIndex !== Math.floor(drag.appointment.top) ||
    drag.minutes !== drag.appointment.minutes
  );
}

export function toDragProposal(drag: DragState): GridProposal {
  const { top, timeLabel } = resolveStart(drag);
  const bottom = Math.min(top + drag.minutes / GRID_ROW_MINUTES, drag.model.rows.length);
  const label = `${timeLabel} · ${drag.minutes} min`;
  return { columnIndex: drag.columnIndex, top, bottom, label };
}

/** The query parameters of the panel that confirms `drag`. */
export function toMoveParams(drag: DragState): NodeJS.Dict<string> {
  const column = drag.model.columns[drag.columnIndex];
  return {
    appointment: drag.appointment.reference,
    moveTo: new Date(resolveStart(drag).startsAt).toISOString(),
    providerId: column?.providerId ?? drag.appointment.providerId,
    roomId: column?.roomId,
    minutes: String(drag.minutes),
  };
}

export function describeDrag(drag: DragState): string {
  const title = drag.model.columns[drag.columnIndex]?.title ?? "";
  return `${resolveStart(drag).timeLabel}, ${title}, ${drag.minutes} minutes.`;
}

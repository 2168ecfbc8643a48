// The focusable items of the grid, and the order in which the arrow keys visit them.
import type { GridAppointment, GridColumn, GridModel, RowRange } from "./grid-model";

export interface GridItem extends RowRange {
  /** Unique in the grid, and stable across renders. */
  key: string;
  columnIndex: number;
  startsAt: number;
  /** Undefined for an empty slot. */
  appointment?: GridAppointment;
}

export type GridPosition = Pick<GridItem, "columnIndex" | "top">;

/** A column's appointments, and its rows that they do not fill, from top to bottom. */
function listColumnItems(
  column: GridColumn,
  columnIndex: number,
  rows: GridModel["rows"],
): GridItem[] {
  const { appointments } = column;
  const slots = (column.isBookable ? column.rowStarts : []).flatMap((startsAt, index) => {
    const isFilled = appointments.some(({ top, bottom }) => top < index + 1 && bottom > index);
    if (startsAt === null || isFilled) return [];
    const key = `${column.key} ${rows[index]?.label ?? ""}`;
    return { key, columnIndex, startsAt, top: index, bottom: index + 1 };
  });
  const cards = appointments.map((appointment) => {
    const { reference, startsAt, top, bottom } = appointment;
    return { key: `${column.key} ${reference}`, columnIndex, startsAt, top, bottom, appointment };
  });
  return [...slots, ...cards].sort((a, b) => a.top - b.top);
}

/** One array for each column. */
export function listGridItems({ columns, rows }: GridModel): GridItem[][] {
  return columns.map((column, index) => listColumnItems(column, index, rows));
}

/** The item at `position`, or else the nearest one, preferring the same column. */
export function findNearestItem(items: GridItem[], position: GridPosition): GridItem | undefined {
  const getColumnDistance = ({ columnIndex }: GridItem): number =>
    Math.abs(columnIndex - position.columnIndex);
  const getRowDistance = ({ top, bottom }: GridItem): number =>
    Math.max(0, top - position.top, position.top + 1 - bottom);
  return items.toSorted(
    (a, b) => getColumnDistance(a) - getColumnDistance(b) || getRowDistance(a) - getRowDistance(b),
  )[0];
}

/** The item that `keyName` moves focus to. Undefined at an edge, and for any other key. */
export function findAdjacentItem(
  itemsByColumn: GridItem[][],
  item: GridItem,
  keyName: string,
): GridItem | undefined {
  const columnItems = itemsByColumn[item.columnIndex] ?? [];
  const index = columnItems.indexOf(item);
  switch (keyName) {
    case "ArrowUp":
      return columnItems[index - 1];
    case "ArrowDown":
      return columnItems[index + 1];
    case "ArrowLeft":
      return findNearestItem(itemsByColumn.slice(0, item.columnIndex).flat(), item);
    case "ArrowRight":
      return findNearestItem(itemsByColumn.slice(item.columnIndex + 1).flat(), item);
    case "Home":
      return columnItems[0];
    case "End":
      return columnItems.at(-1);
    case "PageUp":
      return columnItems.slice(0, index).findLast(({ appointment }) => appointment);
    case "PageDown":
      return columnItems.slice(index + 1).find(({ appointment }) => appointment);
    default:
      return undefined;
  }
}

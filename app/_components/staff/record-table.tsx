import type { ReactNode } from "react";

export type SortDirection = "ascending" | "descending";

export interface TableColumn<Row> {
  label: string;
  render: (row: Row) => ReactNode;
  /** Money or a count, which is aligned right. */
  isNumeric?: boolean;
  /** Omitted below the `md` breakpoint. */
  isSecondary?: boolean;
  /** The URL that sorts by this column, and its `direction` if the rows are sorted by it now. */
  sort?: { href: string; direction?: SortDirection };
  /** The cell in the table's footer, such as a total. */
  footer?: ReactNode;
}

interface Props<Row> {
  /** The accessible name, unique on its page. */
  label: string;
  /** The first column's cells are row headers. */
  columns: TableColumn<Row>[];
  rows: Row[];
  getRowKey: (row: Row) => string | number;
  /** Makes the first cell a link. */
  getRowHref?: (row: Row) => string | undefined;
}

const SORT_ARROWS = { ascending: "↑", descending: "↓" } satisfies Record<SortDirection, string>;

function getCellClass<Row>({ isNumeric, isSecondary }: TableColumn<Row>): string {
  const alignment = isNumeric ? "text-right whitespace-nowrap tabular-nums" : "text-left";
  return `px-3 py-2 print:py-1 ${alignment} ${isSecondary ? "max-md:not-print:hidden" : ""}`;
}

function ColumnHeader<Row>({ column }: { column: TableColumn<Row> }): ReactNode {
  const { label, sort } = column;
  return (
    <th
      scope="col"
      aria-sort={sort?.direction}
      className={`align-bottom font-medium aria-[sort]:text-ink ${getCellClass(column)}`}
    >
      {sort ? (
        <a href={sort.href} className="-my-1 inline-block py-1 whitespace-nowrap hover:text-accent">
          {label}
          <span aria-hidden className={`pl-1 print:hidden ${sort.direction ? "" : "opacity-50"}`}>
            {sort.direction ? SORT_ARROWS[sort.direction] : "↕"}
          </span>
        </a>
      ) : (
        label
      )}
    </th>
  );
}

/** A dense table for staff pages. If it is wider than its container, it scrolls inside itself. */
export function RecordTable<Row>(props: Props<Row>): ReactNode {
  const { label, columns, rows, getRowKey, getRowHref } = props;
  const renderCell = (row: Row, column: TableColumn<Row>, columnIndex: number): ReactNode => {
    const className = getCellClass(column);
    if (columnIndex > 0) {
      return (
        <td key={columnIndex} className={className}>
          {column.render(row)}
        </td>
      );
    }
    const href = getRowHref?.(row);
    return (
      <th key={columnIndex} scope="row" className={`font-medium ${className}`}>
        {href ? (
          <a href={href} className="-my-2 block py-2 text-accent hover:underline print:text-ink">
            {column.render(row)}
          </a>
        ) : (
          column.render(row)
        )}
      </th>
    );
  };
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto rounded-lg border border-line bg-white print:overflow-visible"
    >
      <table className="w-full text-sm [overflow-wrap:normal]">
        <thead className="border-b border-line bg-paper/60 text-muted">
          <tr>
            {columns.map((column, columnIndex) => (
              <ColumnHeader key={columnIndex} column={column} />
            ))}
          </tr>
        </thead>
        <tbody className="divide-y divide-line">
          {rows.map((row) => (
            <tr key={getRowKey(row)} className="break-inside-avoid hover:bg-paper/60">
              {columns.map((column, columnIndex) => renderCell(row, column, columnIndex))}
            </tr>
          ))}
        </tbody>
        {columns.some(({ footer }) => footer !== undefined) && (
          <tfoot className="border-t border-edge font-semibold">
            <tr>
              {columns.map((column, columnIndex) => (
                <td key={columnIndex} className={getCellClass(column)}>
                  {column.footer}
                </td>
              ))}
            </tr>
          </tfoot>
        )}
      </table>
    </div>
  );
}

import type { ReactNode } from "react";

interface DataTableProps {
  label: string;
  columns: { label: string; isMoney?: boolean }[];
  rows: string[][];
  /** The first column is a line number, and is narrow. */
  isNumbered?: boolean;
}

/** A table in a focusable scroll container. */
export function DataTable({ label, columns, rows, isNumbered }: DataTableProps): ReactNode {
  const getCellClass = (columnIndex: number): string =>
    `px-3 py-2 first:pl-0 last:pr-0 ${isNumbered ? "first:w-16" : ""} ${columns[columnIndex]?.isMoney ? "text-right" : "text-left"}`;
  return (
    <div role="region" aria-label={label} tabIndex={0} className="max-h-112 overflow-auto">
      <table className="w-full text-sm whitespace-nowrap tabular-nums">
        <thead className="text-muted">
          <tr>
            {columns.map((column, columnIndex) => (
              <th
                key={columnIndex}
                scope="col"
                className={`font-medium ${getCellClass(columnIndex)}`}
              >
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowIndex) => (
            <tr key={rowIndex} className="border-t border-line">
              {row.map((text, columnIndex) => (
                <td key={columnIndex} className={getCellClass(columnIndex)}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

import type { ReactNode } from "react";

interface MoneyRow {
  label: ReactNode;
  detail?: ReactNode;
  amount: string;
}

interface Props {
  caption: string;
  rows: MoneyRow[];
  total?: MoneyRow;
}

function MoneyTableRow({ label, detail, amount }: MoneyRow): ReactNode {
  return (
    <tr>
      <th scope="row" className="py-2.5 text-left [font-weight:inherit]">
        {label}
        {detail && <span className="block text-sm font-normal text-muted">{detail}</span>}
      </th>
      <td className="py-2.5 pl-4 text-right align-top whitespace-nowrap tabular-nums">{amount}</td>
    </tr>
  );
}

export function MoneyTable({ caption, rows, total }: Props): ReactNode {
  return (
    <table className="w-full">
      <caption className="sr-only">{caption}</caption>
      <tbody className="divide-y divide-line">
        {rows.map((row, index) => (
          <MoneyTableRow key={index} {...row} />
        ))}
      </tbody>
      {total && (
        <tfoot className="border-t border-edge font-semibold">
          <MoneyTableRow {...total} />
        </tfoot>
      )}
    </table>
  );
}

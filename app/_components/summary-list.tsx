import type { ReactNode } from "react";

export interface SummaryItem {
  label: string;
  /** Defaults to `label`. Set it if two entries share a `label`. */
  key?: string;
  /** Entries with an empty value are omitted. */
  value: ReactNode;
  action?: ReactNode;
}

export function SummaryList({ facts }: { facts: SummaryItem[] }): ReactNode {
  return (
    <dl className="@container divide-y divide-line">
      {facts
        .filter(({ value }) => value !== undefined && value !== null && value !== "")
        .map(({ label, key = label, value, action }) => (
          <div
            key={key}
            className="grid grid-cols-[1fr_auto] gap-x-4 py-3 first:pt-0 last:pb-0 @sm:grid-cols-[9rem_1fr_auto]"
          >
            <dt className="col-span-2 text-sm text-muted @sm:col-span-1 @sm:text-base">{label}</dt>
            <dd className="min-w-0 font-medium whitespace-pre-line">
              {typeof value === "string" ? <bdi>{value}</bdi> : value}
            </dd>
            {action && <dd className="print:hidden">{action}</dd>}
          </div>
        ))}
    </dl>
  );
}

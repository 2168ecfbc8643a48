import type { ReactNode } from "react";

export type EvidenceFact = [label: string, value: ReactNode];

/** A `SummaryList` that is dense enough to print on one page. Empty values are omitted. */
export function EvidenceList({ facts }: { facts: EvidenceFact[] }): ReactNode {
  return (
    <dl className="space-y-1.5 print:space-y-0.5">
      {facts
        .filter(([, value]) => Boolean(value))
        .map(([label, value], index) => (
          <div
            key={index}
            className="grid gap-x-4 sm:grid-cols-[11rem_1fr] print:grid-cols-[9rem_1fr]"
          >
            <dt className="text-muted">{label}</dt>
            <dd className="min-w-0 whitespace-pre-line">
              {typeof value === "string" ? <bdi>{value}</bdi> : value}
            </dd>
          </div>
        ))}
    </dl>
  );
}

/** Dated amounts in columns, so that a long plan fits the page. */
export function AmountColumns({ lines }: { lines: [date: string, amount: string][] }): ReactNode {
  return (
    <ol className="columns-[11rem] gap-x-8 print:columns-4 print:gap-x-4">
      {lines.map(([date, amount], index) => (
        <li key={index} className="flex justify-between gap-2 tabular-nums">
          <span>{date}</span>
          <span>{amount}</span>
        </li>
      ))}
    </ol>
  );
}

export function EvidenceSection({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="break-inside-avoid space-y-2 py-4 first:pt-0 last:pb-0 print:space-y-1 print:py-2">
      <h2 className="text-base print:text-sm">{title}</h2>
      {children}
    </section>
  );
}

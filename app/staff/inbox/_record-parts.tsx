import type { ReactNode } from "react";
import type { SummaryItem } from "@/app/_components/summary-list";
import { formatPhone } from "@/lib/shared/text/contact-details";

export function RecordSection({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="min-w-0 space-y-2.5 rounded-xl border border-line bg-white p-4 [&_dd]:font-normal [&_dl]:divide-y-0 [&_dl>div]:py-0.5 [&_dt]:text-sm">
      <div className="flex items-center justify-between gap-3">
        <h2 className="text-base">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

/** The record's details beside its decision, where there is room. The `c` key focuses `decision`. */
export function RecordColumns({
  decision,
  children,
}: {
  decision: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="grid items-start gap-4 @2xl/record:grid-cols-2">
      <div className="min-w-0 space-y-4">{children}</div>
      <div id="decision" className="min-w-0 empty:hidden">
        {decision}
      </div>
    </div>
  );
}

/** A dense `SummaryList`. Entries with an empty value are omitted. */
export function FactList({ facts }: { facts: SummaryItem[] }): ReactNode {
  return (
    <dl>
      {facts
        .filter(({ value }) => Boolean(value))
        .map(({ label, value }) => (
          <div key={label} className="grid grid-cols-[6rem_1fr] gap-x-3">
            <dt className="text-muted">{label}</dt>
            <dd className="min-w-0 whitespace-pre-line">
              {typeof value === "string" ? <bdi>{value}</bdi> : value}
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function PhoneLink({
  phone,
  country,
}: {
  phone: string;
  country: Parameters<typeof formatPhone>[1];
}): ReactNode {
  return (
    <a href={`tel:${phone}`} className="link inline-block min-h-6">
      {formatPhone(phone, country)}
    </a>
  );
}

export function TechnicalDetails({ children }: { children: ReactNode }): ReactNode {
  return (
    <details>
      <summary className="py-0.5 text-muted">Technical details</summary>
      <div className="mt-2 space-y-2 rounded-lg bg-paper p-3">{children}</div>
    </details>
  );
}

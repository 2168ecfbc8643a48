import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { RecordTable, type TableColumn } from "@/app/_components/staff/record-table";
import {
  filterByMethod,
  sumTakings,
  type Takings,
  type TakingsEntry,
  type TakingsMethod,
  type TakingsTotals,
} from "@/lib/features/reports";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { EntryTable } from "./_entry-table";
import { getClosePath, ReportSection, type ReportView } from "./_report-parts";
import { groupTakings, TAKINGS_METHOD_LABELS, type TakingsGroup } from "./_takings-groups";

interface Props {
  takings: Takings;
  view: ReportView;
}

interface GroupTableProps {
  label: string;
  heading: string;
  groups: TakingsGroup[];
  view: ReportView;
  /** One column for each. Without it, the columns are those of `TakingsTotals`. */
  methods?: TakingsMethod[];
}

function GroupTable({ label, heading, groups, view, methods }: GroupTableProps): ReactNode {
  const allEntries = groups.flatMap(({ entries }) => entries);
  const buildColumn = (
    columnLabel: string,
    getAmountMinor: (entries: TakingsEntry[]) => number,
    isSecondary = false,
  ): TableColumn<TakingsGroup> => ({
    label: columnLabel,
    isNumeric: true,
    isSecondary,
    render: ({ entries }) => {
      const amountMinor = getAmountMinor(entries);
      const className = amountMinor === 0 ? "text-muted" : undefined;
      return <span className={className}>{formatMoney(amountMinor, view.currency)}</span>;
    },
    footer: formatMoney(getAmountMinor(allEntries), view.currency),
  });
  const buildTotalColumn = (
    columnLabel: string,
    key: keyof TakingsTotals,
  ): TableColumn<TakingsGroup> =>
    buildColumn(columnLabel, (entries) => sumTakings(entries)[key], true);
  const amountColumns = methods?.map((method) =>
    buildColumn(
      TAKINGS_METHOD_LABELS[method],
      (entries) => sumAmounts(filterByMethod(entries, [method])),
      method !== "cash",
    ),
  ) ?? [
    buildTotalColumn("Received", "receivedMinor"),
    buildTotalColumn("Refunds", "refundedMinor"),
    buildTotalColumn("Voids", "voidedMinor"),
    ...(allEntries.some(({ isLate }) => isLate)
      ? [buildTotalColumn("Changed later", "lateMinor")]
      : []),
  ];
  return (
    <RecordTable
      label={label}
      columns={[
        { label: heading, render: (group) => group.label, footer: "Total" },
        ...amountColumns,
        buildColumn("Net", sumAmounts),
      ]}
      rows={groups}
      getRowKey={({ key }) => key}
      getRowHref={({ key, entries }) =>
        entries.length > 0 ? getClosePath(view.date, { rows: key }) : undefined
      }
    />
  );
}

/** The headline figures, after a notice if they changed since the day ended. */
export function TakingsSummary({ takings: { entries }, view }: Props): ReactNode {
  const { desk, stripe, insurance } = groupTakings(entries);
  const { netMinor, lateMinor } = sumTakings(entries);
  const cash = {
    key: "cash",
    label: "Cash in the drawer",
    entries: filterByMethod(entries, ["cash"]),
  };
  return (
    <>
      {entries.some(({ isLate }) => isLate) && (
        <Notice tone="caution">
          <p>
            This day was changed after it ended. Its total was{" "}
            {formatMoney(netMinor - lateMinor, view.currency)}, and is now{" "}
            {formatMoney(netMinor, view.currency)}.{" "}
            <a href="#changed-later" className="underline print:hidden">
              See the changes
            </a>
          </p>
        </Notice>
      )}
      <ul className="grid grid-cols-2 gap-3 lg:grid-cols-4 print:grid-cols-4">
        {[cash, desk, stripe, insurance].map((group) => (
          <li key={group.key}>
            <a
              href={getClosePath(view.date, { rows: group.key })}
              className="block rounded-lg border border-line bg-white px-4 py-3 hover:border-accent print:py-1"
            >
              <span className="block text-sm text-muted">{group.label}</span>
              <span className="text-xl font-semibold tracking-tight tabular-nums">
                {formatMoney(sumAmounts(group.entries), view.currency)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}

export function DeskSections({ takings: { entries }, view }: Props): ReactNode {
  const { deskMethods, staff } = groupTakings(entries);
  const hasOther = entries.some(({ method }) => method === "other");
  return (
    <>
      <ReportSection
        title="At the desk, by method"
        note="Net cash is what the drawer holds above its starting cash."
      >
        <GroupTable
          label="Takings by method"
          heading="Method"
          groups={deskMethods.filter(({ key }) => hasOther || key !== "other")}
          view={view}
        />
      </ReportSection>
      <ReportSection
        title="At the desk, by member of staff"
        note={
          staff.length > 0
            ? "A void counts for whoever took the payment."
            : "Nobody took a payment on this day."
        }
      >
        {staff.length > 0 && (
          <GroupTable
            label="Takings by member of staff"
            heading="Taken by"
            groups={staff}
            methods={["cash", "check", "terminal", ...(hasOther ? (["other"] as const) : [])]}
            view={view}
          />
        )}
      </ReportSection>
    </>
  );
}

export function StripeTakingsSection({ takings: { entries }, view }: Props): ReactNode {
  return (
    <ReportSection title="Through Stripe" note="Before Stripe’s fees. Refunds include chargebacks.">
      <GroupTable
        label="Takings through Stripe"
        heading="Method"
        groups={groupTakings(entries).stripeMethods}
        view={view}
      />
    </ReportSection>
  );
}

export function CorrectionSections({
  takings: { entries, otherDayEntries },
  view,
}: Props): ReactNode {
  const sections = [
    {
      id: "refunds",
      title: "Refunds and voids",
      entries: entries.filter(({ kind, isLate }) => kind !== "payment" && !isLate),
    },
    {
      id: "changed-later",
      title: "Changed later",
      note: "Recorded after this day ended, and included in its net figures.",
      entries: entries.filter(({ isLate }) => isLate),
    },
    {
      id: "other-days",
      title: "Recorded for other days",
      note: "Not in this day’s figures or its drawer. Each one is on the report of its own day.",
      entries: otherDayEntries,
    },
  ];
  return sections
    .filter((section) => section.entries.length > 0)
    .map(({ entries: sectionEntries, ...section }) => (
      <ReportSection key={section.id} {...section}>
        <EntryTable label={section.title} entries={sectionEntries} view={view} />
      </ReportSection>
    ));
}

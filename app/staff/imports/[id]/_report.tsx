import type { ReactNode } from "react";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import {
  importers,
  ACCOUNT_LISTS,
  type ImportField,
  type ImportKind,
  type ImportReport,
} from "@/lib/features/imports";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { formatMoney } from "@/lib/shared/money/money";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatCount } from "@/lib/shared/text/format-count";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { toWallTimeMidnight } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { IMPORT_KIND_LABELS, ACCOUNT_LIST_LABELS, ROW_NOUN } from "../_labels";
import { formatRowError } from "../_row-sections";
import { DataTable } from "./_data-table";
import { RowsDownloadLink } from "./_row-lists";

interface Props {
  kind: ImportKind;
  report: ImportReport;
  business: BusinessSettings;
}

export function ImportTotals({
  kind,
  report,
  business,
  asOf,
}: Props & { asOf?: string }): ReactNode {
  const { rows, totalMinor, effects, errorCount } = report;
  const formatAmount = (amountMinor: number): string | null =>
    kind === "accounts" ? formatMoney(amountMinor, business.currency) : null;
  const formatRecordCount = (count: number): string => formatCount(count, IMPORT_KIND_LABELS[kind]);
  const skippedCount = report.skipped.reduce((sum, { count }) => sum + count, 0);
  const fileSummary = [
    { label: "Read", value: formatCount(rows, ROW_NOUN) },
    { label: "Skipped", value: skippedCount > 0 ? formatCount(skippedCount, ROW_NOUN) : null },
    { label: "Total", value: formatAmount(totalMinor) },
    { label: "As of", value: asOf && formatDate(asOf) },
  ];
  const changes = [
    { label: "New", value: formatRecordCount(effects.added) },
    { label: "Changed", value: kind === "visits" ? null : formatRecordCount(effects.changed) },
    {
      label: kind === "visits" ? "Already here or canceled" : "Unchanged",
      value: formatRecordCount(effects.unchanged),
    },
    { label: "Added to balances", value: formatAmount(effects.postedMinor) },
  ];
  return (
    <div className="grid gap-6 md:grid-cols-2">
      <Section title="The file">
        <SummaryList facts={fileSummary} />
      </Section>
      {errorCount === 0 && (
        <Section title="In Duebook">
          <SummaryList facts={changes} />
        </Section>
      )}
    </div>
  );
}

function TruncationNotice({ shownCount, count }: { shownCount: number; count: number }): ReactNode {
  if (shownCount === count) return null;
  return (
    <p className="text-sm text-muted">These are the first {formatCount(shownCount, ROW_NOUN)}.</p>
  );
}

export function ImportErrorList({
  id,
  report: { errors, errorCount },
}: Pick<Props, "report"> & { id: string }): ReactNode {
  if (errorCount === 0) return null;
  return (
    <Section title={formatCount(errorCount, "error")}>
      <ul tabIndex={0} className="max-h-112 divide-y divide-line overflow-auto">
        {errors.map(({ row, message }, index) => (
          <li key={index} className="grid gap-x-4 py-2 sm:grid-cols-[6rem_1fr]">
            <span className="font-semibold text-danger tabular-nums">Line {row}</span>
            <span>{formatRowError(message)}</span>
          </li>
        ))}
      </ul>
      <TruncationNotice shownCount={errors.length} count={errorCount} />
      {errorCount > 1 && <RowsDownloadLink id={id} />}
    </Section>
  );
}

const REVIEW_COLUMNS = [
  { label: "Account" },
  { label: "Name" },
  ...["In Duebook", "In the file", "Left for you to decide"].map((label) => ({
    label,
    isMoney: true,
  })),
];

/** The CSV has the rest. */
const MAX_DISPLAYED_ACCOUNTS = 200;

export function ImportReviewTables({
  id,
  report: { effects, lists },
  business,
}: Props & { id: string }): ReactNode {
  const formatAmount = (amountMinor: number | null): string =>
    amountMinor === null ? "Missing" : formatMoney(amountMinor, business.currency);
  return ACCOUNT_LISTS.filter((reason) => effects[reason] > 0).map((reason) => (
    <Section
      key={reason}
      title={`${ACCOUNT_LIST_LABELS[reason].title}: ${effects[reason].toLocaleString("en-US")}`}
    >
      <p className="text-muted">
        {ACCOUNT_LIST_LABELS[reason].explanation}
        {reason !== "raised" && " They get no reminders until you decide."}
      </p>
      <DataTable
        label={ACCOUNT_LIST_LABELS[reason].title}
        columns={REVIEW_COLUMNS.slice(0, reason === "raised" ? -1 : undefined)}
        rows={lists[reason]
          .slice(0, MAX_DISPLAYED_ACCOUNTS)
          .map(({ number, name, balanceMinor, fileMinor, withheldMinor }) => [
            number,
            name,
            ...[balanceMinor, fileMinor, ...(reason === "raised" ? [] : [withheldMinor])].map(
              formatAmount,
            ),
          ])}
      />
      <TruncationNotice
        shownCount={Math.min(lists[reason].length, MAX_DISPLAYED_ACCOUNTS)}
        count={effects[reason]}
      />
      {effects[reason] > MAX_DISPLAYED_ACCOUNTS && <RowsDownloadLink id={id} />}
    </Section>
  ));
}

/** Uses month names, so that a swapped day and month are visible. */
const shortDateFormatter = new Intl.DateTimeFormat("en-US", {
  dateStyle: "medium",
  timeZone: "UTC",
});

function formatCellValue(
  value: unknown,
  key: string,
  { type }: ImportField,
  business: BusinessSettings,
): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number")
    return type === "money" ? formatMoney(value, business.currency) : String(value);
  if (Array.isArray(value)) return value.map(formatKeyAsLabel).join(", ");
  if (typeof value !== "string") return "";
  if (type === "date")
    return shortDateFormatter.format(toWallTimeMidnight(value.slice(0, 10))) + value.slice(10);
  return key === "phone" ? formatPhone(value, business.country) : value;
}

export function ImportSampleTable({
  kind,
  report: { sample, columns },
  business,
}: Props): ReactNode {
  const fields = Object.entries(importers[kind].fields).filter(([key]) => key in columns);
  if (sample.length === 0 || fields.length === 0) return null;
  return (
    <Section title="The first rows, as read">
      <DataTable
        label="The first rows"
        columns={fields.map(([, { label, type }]) => ({ label, isMoney: type === "money" }))}
        rows={sample.map((row) =>
          fields.map(([key, field]) => formatCellValue(row[key], key, field, business)),
        )}
      />
    </Section>
  );
}

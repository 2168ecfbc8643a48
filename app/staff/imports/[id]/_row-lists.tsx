import type { ReactNode } from "react";
import { DownloadLink } from "@/app/_components/download-link";
import { Section } from "@/app/_components/section";
import type { ImportKind, ImportReport } from "@/lib/features/imports";
import { formatCount } from "@/lib/shared/text/format-count";
import { ROW_NOUN } from "../_labels";
import { listRowSections, type RowSection } from "../_row-sections";
import { DataTable } from "./_data-table";

/** A longer list is truncated on the page, and has a download link. */
const MAX_SHOWN_LINES = 50;
/** A longer list starts collapsed. */
const MAX_EXPANDED_LINES = 5;

const COLUMNS = [{ label: "Line" }, { label: "Detail" }];

export function RowsDownloadLink({ id }: { id: string }): ReactNode {
  return (
    <DownloadLink href={`/api/staff/imports/uploads/${id}/rows`}>Download as CSV</DownloadLink>
  );
}

function RowGroupList({
  id,
  title,
  group,
}: {
  id: string;
  title: string;
  group: RowSection["groups"][number];
}): ReactNode {
  const { label, count, lines } = group;
  return (
    <details open={count <= MAX_EXPANDED_LINES} className="border-t border-line pt-3">
      <summary className="py-1 font-medium">
        {label} <span className="font-normal text-muted">({formatCount(count, ROW_NOUN)})</span>
      </summary>
      <DataTable
        label={`${title}: ${label}`}
        columns={COLUMNS}
        isNumbered
        rows={lines.slice(0, MAX_SHOWN_LINES).map(({ row, detail }) => [String(row), detail])}
      />
      {count > MAX_SHOWN_LINES && (
        <p className="text-sm text-muted">
          These are the first {MAX_SHOWN_LINES}. <RowsDownloadLink id={id} /> for{" "}
          {lines.length < count
            ? `the first ${lines.length.toLocaleString("en-US")}`
            : "all of them"}
          .
        </p>
      )}
    </details>
  );
}

export function ImportRowLists({
  id,
  kind,
  report,
}: {
  id: string;
  kind: ImportKind;
  report: ImportReport;
}): ReactNode {
  return (
    <>
      {listRowSections(kind, report).map(({ title, explanation, groups }) => (
        <Section key={title} title={title}>
          <p className="text-muted">{explanation}</p>
          {groups.map((group) => (
            <RowGroupList key={group.reason} id={id} title={title} group={group} />
          ))}
        </Section>
      ))}
      {report.unusedColumns.length > 0 && (
        <Section title="Columns left out">
          <ul className="flex flex-wrap gap-2 text-sm">
            {report.unusedColumns.map((name, index) => (
              <li key={index} className="min-w-0 rounded-lg bg-line/60 px-2.5 py-1">
                <bdi>{name.slice(0, 100)}</bdi>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

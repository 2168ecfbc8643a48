import { Badge } from "@/app/_components/badge";
import { Field } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/section";
import { Pagination, Tabs } from "@/app/_components/staff/list-controls";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  countOpenReviews,
  formatFileSize,
  getUploadLimitBytes,
  IMPORT_KINDS,
  ImportKind,
  listImports,
} from "@/lib/features/imports";
import { PageNumber } from "@/lib/platform/db/pagination";
import { formatCount } from "@/lib/shared/text/format-count";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { IMPORT_KIND_LABELS, ONE_TIME_IMPORT_MESSAGE, ROW_NOUN } from "./_labels";
import { PendingReviewsNotice } from "./_pending-reviews-notice";

const IMPORT_STATE_LABELS = {
  checking: "Being checked",
  previewed: "Not imported yet",
  importing: "Being imported",
  done: "Imported",
};

export default defineStaffPage({ access: "owner" }, async ({ context, business, query, form }) => {
  const kind = ImportKind.catch("accounts").parse(query.kind);
  const imports = await listImports(context, PageNumber.catch(1).parse(query.page));
  const tabs = IMPORT_KINDS.map((each) => ({
    label: IMPORT_KIND_LABELS[each].title,
    href: `/staff/imports?kind=${each}`,
    isCurrent: each === kind,
  }));
  return {
    title: "Import",
    lead: "Bring in records from a spreadsheet. You see a preview first, and nobody is emailed.",
    width: "wide",
    content: (
      <>
        <PendingReviewsNotice count={await countOpenReviews(context)} />
        <Tabs label="What to import" tabs={tabs} />
        <Section title={IMPORT_KIND_LABELS[kind].title}>
          <p className="max-w-2xl text-muted">{IMPORT_KIND_LABELS[kind].columns}</p>
          {kind === "visits" && <Notice>{ONE_TIME_IMPORT_MESSAGE}</Notice>}
          <form
            method="post"
            action="/api/staff/imports/uploads"
            encType="multipart/form-data"
            className="max-w-md space-y-5"
          >
            <input type="hidden" name="kind" value={kind} />
            <Field
              name="file"
              type="file"
              label="File"
              hint={`CSV or xlsx, up to ${formatFileSize(getUploadLimitBytes())}.`}
              accept=".csv,.tsv,.txt,.xlsx"
              className="file:mr-3 file:font-semibold file:text-accent"
              required
              form={form}
            />
            <button className="button">Continue</button>
          </form>
        </Section>
        {imports.rows.length > 0 && (
          <section className="space-y-3">
            <h2>Files so far</h2>
            <ul className="rows">
              {imports.rows.map(({ id, kind, fileName, state, rowsRead, createdAt }) => (
                <li key={id}>
                  <a href={`/staff/imports/${id}`} className="row md:grid-cols-[1fr_auto_10rem]">
                    <span>
                      <span className="block font-semibold">{fileName}</span>
                      <span className="text-sm text-muted">
                        {IMPORT_KIND_LABELS[kind].title}, {formatCount(rowsRead, ROW_NOUN)}
                      </span>
                    </span>
                    <span className="text-sm text-muted">
                      {formatDateTime(createdAt.getTime(), business.timeZone)}
                    </span>
                    <span className="md:text-right">
                      <Badge tone={state === "done" ? "accent" : "caution"}>
                        {IMPORT_STATE_LABELS[state]}
                      </Badge>
                    </span>
                  </a>
                </li>
              ))}
            </ul>
            <Pagination path="/staff/imports" query={query} page={imports} />
          </section>
        )}
      </>
    ),
  };
});

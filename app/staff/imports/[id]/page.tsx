import type { ReactNode } from "react";
import { AutoRefresh } from "@/app/_components/auto-refresh";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  countOpenReviews,
  findImport,
  getPublishedFraction,
  isImportStepFailing,
  type StoredImport,
} from "@/lib/features/imports";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatCount } from "@/lib/shared/text/format-count";
import { ONE_TIME_IMPORT_MESSAGE, ROW_NOUN } from "../_labels";
import { PendingReviewsNotice } from "../_pending-reviews-notice";
import { ImportValueTable } from "./_answers-form";
import { renderPreviewedScreen } from "./_preview-screens";
import { ImportReviewTables, ImportTotals } from "./_report";
import { ImportRowLists } from "./_row-lists";

type OwnerPageContext = PageContext<"owner">;

export default defineStaffPage({ access: "owner" }, async (page) => {
  const upload = await findImport(page.context, page.params.id ?? "");
  if (!upload) return notFoundScreen;
  const screens = {
    checking: renderProgressScreen,
    importing: renderProgressScreen,
    previewed: renderPreviewedScreen,
    done: renderSummaryScreen,
  };
  return {
    back: { href: `/staff/imports?kind=${upload.kind}`, label: "Import" },
    width: "wide",
    ...(await screens[upload.state](page, upload)),
  };
});

async function renderProgressScreen(
  { context }: OwnerPageContext,
  upload: StoredImport,
): Promise<Screen> {
  const { id, state, rowsRead, report, fileName } = upload;
  const rows = state === "importing" ? report?.rows : undefined;
  const publishedFraction = await getPublishedFraction(context, id);
  const isFailing = await isImportStepFailing(context, id);
  return {
    title: state === "importing" ? "Importing" : "Checking the file",
    lead: `${wrapBidiIsolate(fileName)}. You can leave this page and come back.`,
    notice: isFailing && (
      <Notice tone="caution">
        Something went wrong on our side. Nothing is lost, and it is being tried again.
      </Notice>
    ),
    content: (
      <div className="card space-y-3">
        <p role="status" id="progress">
          {publishedFraction !== null
            ? `Saving: ${Math.floor(publishedFraction * 100)}% done.`
            : `${formatCount(rowsRead, ROW_NOUN)} read${rows ? ` of ${rows.toLocaleString("en-US")}` : ""}.`}
        </p>
        <progress
          aria-labelledby="progress"
          max={publishedFraction === null ? rows : 1}
          value={publishedFraction ?? (rows && rowsRead)}
          className="w-full accent-accent"
        />
        <AutoRefresh everySeconds={1} />
      </div>
    ),
  };
}

async function renderSummaryScreen(
  { context, business }: OwnerPageContext,
  upload: StoredImport,
): Promise<Screen> {
  const { id, kind, report, fileName, asOf } = upload;
  const content: ReactNode = report && (
    <>
      {kind === "accounts" && <PendingReviewsNotice count={await countOpenReviews(context)} />}
      {kind === "visits" && <Notice>{ONE_TIME_IMPORT_MESSAGE}</Notice>}
      <ImportTotals kind={kind} report={report} business={business} asOf={asOf ?? undefined} />
      <ImportReviewTables id={upload.id} kind={kind} report={report} business={business} />
      <ImportRowLists id={id} kind={kind} report={report} />
      <ImportValueTable report={report} />
    </>
  );
  return {
    title: "Imported",
    icon: "check",
    lead: `${wrapBidiIsolate(fileName)}. Nobody was emailed.`,
    content,
  };
}

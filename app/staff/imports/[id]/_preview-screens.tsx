// The three screens of an upload in state `previewed`: errors, questions and values, and the preview.
import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import {
  flattenImportOptions,
  isQuestionOption,
  needsAnswers,
  type ImportReport,
  type StoredImport,
} from "@/lib/features/imports";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatCount } from "@/lib/shared/text/format-count";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { IMPORT_KIND_LABELS, ONE_TIME_IMPORT_MESSAGE } from "../_labels";
import { ImportAnswersForm, ImportValueTable } from "./_answers-form";
import { ImportOptionsForm } from "./_options-form";
import { ImportErrorList, ImportReviewTables, ImportSampleTable, ImportTotals } from "./_report";
import { ImportRowLists } from "./_row-lists";

type OwnerPageContext = PageContext<"owner">;

/** An upload is created at version 1, and its first preview increments that. */
const FIRST_PREVIEW_VERSION = 2;

export function renderPreviewedScreen(page: OwnerPageContext, upload: StoredImport): Screen {
  const { report, version, error } = upload;
  const notice = error && <Notice tone="caution">{error}</Notice>;
  if (report?.errorCount !== 0) return { notice, ...renderErrorScreen(page, upload) };
  // Proposed values are shown once for confirmation, even if all of them are mapped.
  const isValueStep =
    Object.keys(report.values).length > 0 &&
    (version === FIRST_PREVIEW_VERSION || page.query.step === "values");
  const renderScreen =
    needsAnswers(report) || isValueStep ? renderAnswersScreen : renderPreviewScreen;
  return { notice, ...renderScreen(page, upload, report) };
}

function UploadActions({
  upload,
  children,
}: {
  upload: StoredImport;
  children?: ReactNode;
}): ReactNode {
  const { id, version, options, report } = upload;
  const action = `/api/staff/imports/uploads/${id}`;
  const optionNames = Object.keys({ ...report?.remembered, ...flattenImportOptions(options) });
  return (
    <div className="actions">
      {children}
      {optionNames.some(isQuestionOption) && (
        <PostForm action={`${action}/check`} hidden={{ version, reset: "questions" }}>
          <button className="button-plain">Answer the questions again</button>
        </PostForm>
      )}
      <PostForm action={`${action}/discard`}>
        <button className="button-plain">Discard this file</button>
      </PostForm>
    </div>
  );
}

function renderAnswersForm(
  { context, business, form }: OwnerPageContext,
  upload: StoredImport,
  report: ImportReport,
): ReactNode {
  const today = getLocalDate(context.now, business.timeZone);
  return <ImportAnswersForm {...{ upload, report, today, form }} />;
}

function renderErrorScreen(page: OwnerPageContext, upload: StoredImport): Screen {
  const { id, kind, report, fileName } = upload;
  return {
    title: "This file can't be imported yet",
    lead: `${wrapBidiIsolate(fileName)}. Nothing was imported. Correct the file and upload it again, or change how it is read.`,
    content: (
      <>
        {report && (
          <>
            <ImportErrorList id={id} report={report} />
            {needsAnswers(report) && renderAnswersForm(page, upload, report)}
            <ImportSampleTable kind={kind} report={report} business={page.business} />
          </>
        )}
        <ImportOptionsForm upload={upload} form={page.form} />
        <UploadActions upload={upload} />
      </>
    ),
  };
}

function renderAnswersScreen(
  page: OwnerPageContext,
  upload: StoredImport,
  report: ImportReport,
): Screen {
  const hasValues = Object.keys(report.values).length > 0;
  const instruction = hasValues
    ? "Check what each word becomes. Your choices are remembered for next time."
    : "Nothing has been imported yet. You see a preview next.";
  return {
    title: hasValues ? "Match the file to Duebook" : "About this file",
    lead: `${wrapBidiIsolate(upload.fileName)}. ${instruction}`,
    content: (
      <>
        {renderAnswersForm(page, upload, report)}
        <ImportSampleTable kind={upload.kind} report={report} business={page.business} />
        <ImportOptionsForm upload={upload} form={page.form} />
        <UploadActions upload={upload} />
      </>
    ),
  };
}

function renderPreviewScreen(
  { business, form }: OwnerPageContext,
  upload: StoredImport,
  report: ImportReport,
): Screen {
  const { id, kind, version, fileName } = upload;
  const { added, changed, unchanged } = report.effects;
  const recordCount = added + changed + (kind === "visits" ? 0 : unchanged);
  const reportProps = { kind, report, business };
  return {
    title: "Check and import",
    lead: `${wrapBidiIsolate(fileName)}. Nothing has been imported yet, and nobody will be emailed.`,
    content: (
      <>
        {kind === "visits" && <Notice>{ONE_TIME_IMPORT_MESSAGE}</Notice>}
        <ImportTotals {...reportProps} asOf={report.asOf ?? upload.options.asOf} />
        <ImportReviewTables id={upload.id} {...reportProps} />
        <ImportRowLists id={id} kind={kind} report={report} />
        <ImportValueTable report={report} changeHref={`/staff/imports/${id}?step=values`} />
        <ImportSampleTable {...reportProps} />
        <ImportOptionsForm upload={upload} form={form} />
        <UploadActions upload={upload}>
          <PostForm action={`/api/staff/imports/uploads/${id}/confirm`} hidden={{ version }}>
            <button className="button">
              Import {formatCount(recordCount, IMPORT_KIND_LABELS[kind])}
            </button>
          </PostForm>
        </UploadActions>
      </>
    ),
  };
}

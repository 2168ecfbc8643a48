import { randomUUID } from "node:crypto";
import type { RootContext } from "@/lib/platform/context/app-context";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { resolveAsOfDate } from "./accounts/resolve-as-of-date";
import { matchColumns } from "./file/match-columns";
import { openTable } from "./file/open-table";
import { ImportFindings } from "./import-findings";
import { createPartWriter, deleteUncommittedParts, loadStagedRows } from "./import-part-repository";
import {
  createEmptyOutcome,
  hasSameEffects,
  isPublishable,
  MAX_REPORTED_ERRORS,
  ImportReport,
  type RowError,
} from "./import-report";
import type { ImportRun } from "./importer";
import { importers } from "./importers";
import { parseRows } from "./parse-rows";
import {
  commitImport,
  finishLastImport,
  IMPORT_STALE,
  type ImportRequest,
  type PlannedImport,
} from "./publish-import";
import { runPublishSteps } from "./publish-steps";
import { dropStaleMappings, recallMapping } from "./remembered-mappings";
import { StepPacer } from "./step-pacer";

interface ImportInput extends ImportRequest {
  bytes: Buffer;
  onProgress?: (rowsRead: number) => Promise<void>;
}

/** Parses and validates the file exactly as `runImport` does, without writing. */
export async function previewImport(
  context: RootContext,
  input: ImportInput,
): Promise<Result<ImportReport>> {
  const pacer = new StepPacer(context.db.pool);
  const planPreview = (isRepeat: boolean): Promise<Result<PlannedImport>> =>
    planImport(context, input, (staged, run) =>
      pacer.runSlices(staged, async (slice) => run.previewBatch?.(slice, isRepeat)),
    );
  const firstPass = await planPreview(false);
  // `isRepeat` is known only after the last row, and changes the effect of every row.
  const planned = firstPass.ok && firstPass.data.isRepeat ? await planPreview(true) : firstPass;
  if (!planned.ok) return planned;
  const { report, run } = planned.data;
  if (report.errorCount > 0) return toSuccess(report);
  const outcome = await run.predictOutcome();
  return toSuccess({ ...report, ...outcome });
}

/** Atomic: nothing is written on a failure, or unless the report `isPublishable`. */
export async function runImport(
  context: RootContext,
  input: ImportInput,
): Promise<Result<ImportReport>> {
  const { db } = context;
  const stageId = randomUUID();
  const lastSequence = await finishLastImport(context);
  const partWriter = createPartWriter(context, stageId);
  try {
    const planned = await planImport(context, input, partWriter.add);
    if (!planned.ok) return planned;
    if (!isPublishable(planned.data.report)) return toSuccess(planned.data.report);
    const { run, params } = planned.data;
    const partCount = await partWriter.finish();
    const staged = { ...planned.data, request: input, stageId, partCount, lastSequence };
    const expectedEffects = input.upload?.expectedEffects;
    if (expectedEffects && run.previewBatch) await previewStagedParts(context, staged);
    const predicted = expectedEffects || !run.previewBatch ? await run.predictOutcome() : null;
    if (expectedEffects && predicted && !hasSameEffects(predicted.effects, expectedEffects))
      return IMPORT_STALE;

    const initialOutcome = predicted && !run.previewBatch ? predicted : createEmptyOutcome();
    const committed = await commitImport(context, { ...staged, initialOutcome });
    if (!committed.ok) return committed;
    await runPublishSteps(context, params.importId);
    const { report } = await db.import.findUniqueOrThrow({ where: { id: params.importId } });
    return toSuccess(ImportReport.parse(report));
  } finally {
    await deleteUncommittedParts(db, stageId);
  }
}

async function previewStagedParts(
  { db }: RootContext,
  { run, isRepeat, stageId, partCount }: PlannedImport & { stageId: string; partCount: number },
): Promise<void> {
  const pacer = new StepPacer(db.pool);
  for (let number = 0; number < partCount; number++) {
    const rows = (await loadStagedRows(db, stageId, number)) ?? [];
    await pacer.runSlices(rows, async (slice) => run.previewBatch?.(slice, isRepeat));
  }
}

async function planImport(
  context: RootContext,
  { kind, bytes, options: givenOptions, upload, onProgress }: ImportInput,
  onBatch: (staged: object[], run: ImportRun) => Promise<void>,
): Promise<Result<PlannedImport>> {
  const { db, now } = context;
  const business = await readSettings(db);
  const today = getLocalDate(now, business.timeZone);
  const importer = importers[kind];
  const opened = await openTable(bytes, importer.fields, givenOptions);
  if (!opened.ok) return opened;
  const request = { kind, options: givenOptions, upload };
  const { options, remembered } = await recallMapping(db, request, opened.data.header);
  const { findings, titleLines } = opened.data;
  const formats = { ...options, ...business, today };
  const isUpload = upload !== undefined;
  const asOf =
    kind === "accounts"
      ? resolveAsOfDate({ titleLines, options, formats, isUpload }, findings)
      : null;
  const dateResult = asOf === null ? SUCCESS : await validateAsOfDate(context, asOf, today);
  if (!dateResult.ok) return dateResult;

  const layoutFindings = ImportFindings.parse({});
  const layout = await importer.resolveLayout?.({
    table: opened.data,
    options,
    findings: layoutFindings,
    isUpload,
  });
  const table = layout?.table ?? opened.data;
  const { header, headerLine } = table;
  const { columns, errorMessages, questions } = matchColumns(header, importer, {
    ...layout?.columns,
    ...options.columns,
  });
  const report: ImportReport = {
    ...{ rows: 0, totalMinor: 0, sample: [], errors: [], errorCount: 0, header, columns },
    remembered,
    ...createEmptyOutcome(),
    ...layoutFindings,
    questions: [...layoutFindings.questions, ...questions],
    ...(asOf !== null && { asOf }),
  };
  const addErrors = (errors: RowError[]): void => {
    report.errorCount += errors.length;
    errors.sort((left, right) => left.row - right.row);
    report.errors.push(...errors.slice(0, MAX_REPORTED_ERRORS - report.errors.length));
  };
  addErrors(errorMessages.map((message) => ({ row: headerLine, message })));

  const params = {
    business,
    asOf: asOf ?? today,
    options,
    findings: report,
    importId: upload?.id ?? randomUUID(),
  };
  const run = await importer.createRun(context, { ...params, table, report }, report);
  const pacer = new StepPacer(db.pool);
  for await (const { rows, errors } of parseRows(table, importer.fields, formats, report)) {
    // A missing column would give every row the same error, so the rows are only counted.
    if (errorMessages.length > 0) continue;
    await pacer.pause();
    const staged: object[] = [];
    await pacer.runSlices(rows, async (slice) => {
      const planned = await run.planBatch(slice);
      staged.push(...planned.staged);
      errors.push(...planned.errors);
    });
    addErrors(errors);
    if (report.errorCount === 0) await onBatch(staged, run);
    await onProgress?.(report.rows);
  }
  if (report.errorCount === 0)
    for await (const { staged, errors } of run.finish?.() ?? []) {
      addErrors(errors);
      if (errors.length > 0) break;
      await onBatch(staged, run);
      await pacer.pause();
    }
  // Otherwise an empty file from a failed export would mark every account as missing.
  if (report.rows === 0 && report.errorCount === 0)
    addErrors([{ row: headerLine, message: "There are no rows below the column names." }]);
  dropStaleMappings(report);
  const sha256 = run.getDigest?.();
  const isRepeat = sha256 !== undefined && (await db.import.count({ where: { sha256 } })) > 0;
  return toSuccess({ params, run, report, sha256, isRepeat, fileHeader: opened.data.header });
}

async function validateAsOfDate({ db }: RootContext, asOf: string, today: string): Promise<Result> {
  if (asOf > today)
    return toFailure("AS_OF_REFUSED", `The as-of date, ${formatDate(asOf)}, is in the future.`);
  const lastAsOf = (await db.import.aggregate({ _max: { asOf: true } }))._max.asOf;
  if (lastAsOf === null || asOf >= lastAsOf) return SUCCESS;
  return toFailure(
    "AS_OF_REFUSED",
    `This file is as of ${formatDate(asOf)}, which is older than the last import, as of ${formatDate(lastAsOf)}. Export a newer file.`,
  );
}

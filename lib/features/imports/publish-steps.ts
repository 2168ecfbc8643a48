// After its commit point an import only rolls forward. Each step is one transaction that writes some
// rows and advances `Import.progress`, so any process can run the next one.
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { isDatabaseDataError, isDatabaseDeadlock } from "@/lib/platform/db/classify-database-error";
import { Prisma } from "@/lib/platform/db/generated/client";
import { setImportSequence } from "@/lib/platform/db/import-visibility";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { toSuccess } from "@/lib/shared/result";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { analyzeGrownTables } from "./analyze-tables";
import { importPublishedEvent } from "./events";
import { MAX_LISTED_LINES, type RowGroup } from "./import-findings";
import { ImportOptions, type ImportKind } from "./import-options";
import { deleteImportParts, loadStagedRows } from "./import-part-repository";
import { ImportReport, mergeOutcome } from "./import-report";
import type { PublishParams } from "./importer";
import { importers } from "./importers";
import { lockImports } from "./lock-imports";
import { findPublishProgress, resumeImportJob, type PublishProgress } from "./publish-progress";
import { StepPacer } from "./step-pacer";

/** Far above the target duration of a step, so that an overloaded machine still makes progress. */
const STEP_TIMEOUT_MS = MINUTE_MS;

interface Publication {
  kind: ImportKind;
  sequence: number;
  params: Omit<PublishParams, "findings">;
}

/** Runs the remaining steps of import `id`, if any. Concurrent calls are safe. */
export async function runPublishSteps(root: RootContext, id: string): Promise<void> {
  const { db } = root;
  let progress = await findPublishProgress(db, id);
  if (!progress) return;
  const { stageId, partCount, asOf, isRepeat, actor } = progress;
  const stored = await db.import.findUniqueOrThrow({ where: { id }, omit: { report: true } });
  const options = ImportOptions.parse(stored.options);
  const publication: Publication = {
    kind: stored.kind,
    sequence: stored.sequence ?? 0,
    params: { business: await readSettings(db), importId: id, asOf, isRepeat, options },
  };
  const context = {
    ...root,
    actor: actor.kind === "system" ? SYSTEM_ACTOR : { ...actor, kind: actor.kind },
  };
  await deleteImportParts(db, id);

  const pacer = new StepPacer(db.pool);
  while (progress && progress.partNumber < partCount) {
    const partNumber: number = progress.partNumber;
    if (partNumber > 0) await analyzeGrownTables(db, pacer);
    const rows = await loadStagedRows(db, stageId, partNumber);
    // Another process has written and deleted this part.
    if (!rows) progress = await findPublishProgress(db, id);
    if (!rows && progress?.partNumber === partNumber)
      throw new Error(`Part ${partNumber} of import ${id} is missing.`);
    while (rows && progress?.partNumber === partNumber) {
      const expected: PublishProgress = progress;
      const rowCount = pacer.getStepSize(rows.length - expected.rowOffset);
      progress = await pacer.runStep(rowCount, () =>
        publishSlice(context, publication, expected, rows, rowCount),
      );
    }
  }

  const finishPacer = new StepPacer(db.pool);
  while (progress) {
    const expected: PublishProgress = progress;
    const limit = finishPacer.rowLimit;
    progress = await finishPacer.runStep(limit, () =>
      executeStep(context, publication, expected, (command, current) =>
        finishPublication(command, publication, current, limit),
      ),
    );
  }
}

/** Runs `step` unless another process has advanced past `expected`. Returns the stored progress. */
async function executeStep(
  root: RootContext,
  { sequence, params: { importId: id } }: Publication,
  expected: PublishProgress,
  step: (context: CommandContext, current: PublishProgress) => Promise<PublishProgress | null>,
): Promise<PublishProgress | null> {
  const result = await executeCommand(
    root,
    async (context) => {
      const { db } = context;
      const current = await findPublishProgress(db, id);
      if (current?.stepCount !== expected.stepCount) return toSuccess(current);
      await setImportSequence(db, sequence);
      // JIT compilation takes longer than these statements do. A lower `random_page_cost` avoids a
      // sequential scan in each step, which would make the total time quadratic. With the default
      // `gin_pending_list_limit`, one step in many merges 4 MB into the search index.
      await db.$executeRaw`
        SELECT set_config('jit', 'off', true), set_config('random_page_cost', '1', true),
          set_config('gin_pending_list_limit', '512kB', true)`;
      const next = await step(context, { ...current, stepCount: current.stepCount + 1 });
      if (next)
        await db.import.updateMany({ where: { id }, data: { progress: toJsonColumn(next) } });
      return toSuccess(next);
    },
    { lock: lockImports, timeoutMs: STEP_TIMEOUT_MS },
  );
  if (!result.ok) throw new Error(`A step of import ${id} failed with ${result.error.code}.`);
  return result.data;
}

/**
 * Writes `rowCount` of the part's `rows`, from `expected.rowOffset`. If a constraint rejects them, as
 * after a concurrent change, it bisects. A single row that is rejected twice is listed as skipped,
 * because it would otherwise block this import and every later one.
 */
async function publishSlice(
  root: RootContext,
  publication: Publication,
  expected: PublishProgress,
  rows: object[],
  rowCount: number,
): Promise<PublishProgress | null> {
  const { kind, params } = publication;
  const endOffset = expected.rowOffset + rowCount;
  const slice = rows.slice(expected.rowOffset, endOffset);
  const runStep = (isSkipped: boolean): Promise<PublishProgress | null> =>
    executeStep(root, publication, expected, async (context, current) => {
      const { findings, outcome, stageId, partNumber } = current;
      if (isSkipped) mergeRowGroups(findings.skipped, slice.map(toRejectedRowGroup));
      else {
        const written = await importers[kind].publishBatch(context, { ...params, findings }, slice);
        if (written) mergeOutcome(outcome, written);
      }
      if (endOffset < rows.length) return { ...current, rowOffset: endOffset };
      await context.db.importPart.deleteMany({ where: { ownerId: stageId, number: partNumber } });
      return { ...current, partNumber: partNumber + 1, rowOffset: 0 };
    });

  for (let attempt = 1; attempt <= 2; attempt++) {
    try {
      return await runStep(false);
    } catch (error) {
      // A smaller slice takes fewer locks.
      const isRetryableDeadlock = isDatabaseDeadlock(error) && rowCount > 1;
      if (!isRetryableDeadlock && !isDatabaseDataError(error)) throw error;
      if (rowCount > 1) return publishSlice(root, publication, expected, rows, rowCount >> 1);
    }
  }
  return runStep(true);
}

function toRejectedRowGroup(row: object): RowGroup {
  const line = "line" in row && typeof row.line === "number" ? row.line : 0;
  return { reason: "rejected_by_database", count: 1, lines: [{ row: line, detail: "" }] };
}

function mergeRowGroups(total: RowGroup[], parts: RowGroup[]): void {
  for (const part of parts) {
    const group = total.find(({ reason }) => reason === part.reason);
    if (!group) total.push(part);
    else {
      group.count += part.count;
      group.lines = [...group.lines, ...part.lines].slice(0, MAX_LISTED_LINES);
    }
  }
}

/** Runs one `finishPublish`. After the last, it sets the state `done`, which shows the new rows. */
async function finishPublication(
  context: CommandContext,
  { kind, params }: Publication,
  progress: PublishProgress,
  limit: number,
): Promise<PublishProgress | null> {
  const { db } = context;
  const { findings, outcome, finishCursor: cursor } = progress;
  const step = await importers[kind].finishPublish?.(
    context,
    { ...params, findings },
    { cursor, limit },
  );
  if (step) mergeOutcome(outcome, step.outcome);
  if (step && step.cursor !== null) return { ...progress, finishCursor: step.cursor };

  const id = params.importId;
  const stored = await db.import.findUniqueOrThrow({ where: { id } });
  const report = { ...ImportReport.parse(stored.report), ...outcome };
  mergeRowGroups(report.skipped, findings.skipped);
  mergeRowGroups(report.flagged, findings.flagged);
  mergeRowGroups(report.ignoredCells, findings.ignoredCells);
  await db.import.updateMany({
    where: { id },
    data: {
      state: "done",
      report: toJsonColumn(report),
      progress: Prisma.DbNull,
      // The next import treats entries recorded after this time as unknown to this one.
      finishedAt: new Date(progress.startedAt),
    },
  });
  await db.job.deleteMany({ where: { type: resumeImportJob.name, subject: id, isLeased: false } });
  const { added, changed, postedMinor } = report.effects;
  const payload = {
    kind,
    asOf: stored.asOf ?? undefined,
    rows: report.rows,
    added,
    changed,
    postedMinor,
  };
  await emitEvent(context, importPublishedEvent, { subject: id, payload });
  return null;
}

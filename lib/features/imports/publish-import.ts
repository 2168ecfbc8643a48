import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { defineJobHandler, enqueueJob, type JobHandler } from "@/lib/platform/jobs/job";
import { SUCCESS, toFailure, type Failure, type Result } from "@/lib/shared/result";
import { SECOND_MS } from "@/lib/shared/time/units";
import { toStoredOptions, type FlatOptions } from "./flat-options";
import { ImportFindings } from "./import-findings";
import type { ImportKind, ImportOptions } from "./import-options";
import type { ImportEffects, ImportOutcome, ImportReport } from "./import-report";
import type { ImportParams, ImportRun } from "./importer";
import { lockImports } from "./lock-imports";
import { findPublishProgress, resumeImportJob, type PublishProgress } from "./publish-progress";
import { runPublishSteps } from "./publish-steps";
import { rememberMapping } from "./remembered-mappings";

/** An import that makes no step for this long is resumed by its job. */
export const RESUME_DELAY_MS = 10 * SECOND_MS;

export const IMPORT_STALE: Failure = toFailure(
  "IMPORT_STALE",
  "The records changed after this file was checked, so nothing was imported. Check it and import it again.",
);

export interface ImportRequest {
  kind: ImportKind;
  options: ImportOptions;
  /** Set for a stored upload. `expectedEffects` and `remembered` are those of its preview. */
  upload?: {
    id: string;
    version: number;
    expectedEffects?: ImportEffects;
    remembered?: FlatOptions;
  };
}

export interface PlannedImport {
  params: ImportParams;
  run: ImportRun;
  report: ImportReport;
  sha256: string | undefined;
  isRepeat: boolean;
  /** The key of the remembered mapping. A layout can add a column to `report.header`. */
  fileHeader: string[];
}

interface StagedImport extends PlannedImport {
  request: ImportRequest;
  stageId: string;
  partCount: number;
  /** The result of `finishLastImport` before planning began. */
  lastSequence: number;
  /** The publish steps add their outcomes to this one. */
  initialOutcome: ImportOutcome;
}

async function getLastImportSequence({ db }: AppContext<unknown>): Promise<number> {
  return (await db.import.aggregate({ _max: { sequence: true } }))._max.sequence ?? 0;
}

/** Completes the last committed import, if it is still publishing. Returns its `sequence`, or 0. */
export async function finishLastImport(root: RootContext): Promise<number> {
  const sequence = await getLastImportSequence(root);
  const last = await root.db.import.findUnique({ where: { sequence }, select: { id: true } });
  if (last) await runPublishSteps(root, last.id);
  return sequence;
}

/** The commit point. Before it no business record has changed, and after it the import will complete. */
export function commitImport(root: RootContext, staged: StagedImport): Promise<Result> {
  return executeCommand(root, (context) => saveCommittedImport(context, staged), {
    lock: lockImports,
    // An import committed after `lastSequence` invalidates the plan and the `asOf` validation.
    version: {
      expected: staged.lastSequence,
      readCurrent: getLastImportSequence,
      conflict: IMPORT_STALE,
    },
  });
}

async function saveCommittedImport(context: CommandContext, staged: StagedImport): Promise<Result> {
  const { db, now, actor } = context;
  const { params, report, sha256, stageId, partCount, isRepeat, lastSequence } = staged;
  const { kind, options, upload } = staged.request;
  const { importId: id, asOf } = params;
  // `pruneImports` deletes the parts of a staging attempt that was suspended for a day.
  if ((await db.importPart.count({ where: { ownerId: stageId } })) !== partCount)
    return IMPORT_STALE;
  const progress: PublishProgress = {
    ...{ stageId, partCount, isRepeat, asOf, startedAt: now },
    ...{ stepCount: 0, partNumber: 0, rowOffset: 0, finishCursor: "" },
    actor: { kind: actor.kind, id: actor.id },
    outcome: staged.initialOutcome,
    findings: ImportFindings.parse({}),
  };
  const data = {
    ...{ state: "importing" as const, sequence: lastSequence + 1, sha256, error: null },
    options: toStoredOptions(options),
    ...{ report: toJsonColumn(report), progress: toJsonColumn(progress), rowsRead: report.rows },
    asOf: kind === "accounts" ? asOf : undefined,
  };
  const { count } = upload
    ? await db.import.updateMany({ where: { id, version: upload.version, sequence: null }, data })
    : await db.import.createMany({
        data: { ...data, id, kind, fileName: "Sent by a script", createdAt: new Date(now) },
      });
  if (count === 0) return IMPORT_STALE;
  await rememberMapping(db, staged.request, staged.fileHeader, report.remembered);
  await enqueueResume(context, id, 0);
  return SUCCESS;
}

function enqueueResume(
  { db, now }: AppContext<unknown>,
  id: string,
  stepCount: number,
): Promise<void> {
  const job = { subject: id, payload: { id, stepCount }, runAt: now + RESUME_DELAY_MS };
  return enqueueJob(db, resumeImportJob, job);
}

export const resumeImportHandler: JobHandler = defineJobHandler(
  resumeImportJob,
  async ({ id, stepCount }, { db, now }) => {
    const context = { db, now, actor: SYSTEM_ACTOR };
    const progress = await findPublishProgress(db, id);
    if (progress?.stepCount === stepCount) await runPublishSteps(context, id);
    else if (progress) await enqueueResume(context, id, progress.stepCount);
  },
);

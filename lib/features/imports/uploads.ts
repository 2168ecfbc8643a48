import { randomUUID } from "node:crypto";
import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { AppContext, CommandContext, RootContext } from "@/lib/platform/context/app-context";
import type { Import } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { enqueueJob, getJobStatus, type JobType } from "@/lib/platform/jobs/job";
import { SUCCESS, toSuccess, type Result } from "@/lib/shared/result";
import { toStoredOptions } from "./flat-options";
import { ImportOptions, type ImportKind } from "./import-options";
import { deleteImportParts, storeImportFile } from "./import-part-repository";
import { ImportReport } from "./import-report";
import { findPublishProgress } from "./publish-progress";

export type StoredImport = Omit<Import, "options" | "report"> & {
  options: ImportOptions;
  report: ImportReport | null;
};

const ImportStepPayload = z.object({ id: z.string(), version: z.int(), userId: z.string() });
export type ImportStepPayload = z.infer<typeof ImportStepPayload>;

/** Previews an upload in state `checking`, and publishes one in state `importing`. */
export const importStepJob: JobType<ImportStepPayload> = {
  name: "import.step",
  queue: "bulk",
  payload: ImportStepPayload,
};

export async function findImport(
  { db }: AppContext<unknown>,
  id: string,
): Promise<StoredImport | null> {
  const row = await db.import.findUnique({ where: { id } });
  if (!row) return null;
  const report = ImportReport.nullable().parse(row.report);
  return { ...row, report, options: ImportOptions.parse(row.options) };
}

type ImportSummary = Omit<Import, "options" | "report">;

export async function listImports({ db }: AppContext, page: number): Promise<Page<ImportSummary>> {
  const rows = await db.import.findMany({
    omit: { options: true, report: true },
    orderBy: { createdAt: "desc" },
    ...getPageWindow(page),
  });
  return toPage(rows, page);
}

/** The fraction of a committed import's parts that is published, or null before its commit. */
export async function getPublishedFraction({ db }: AppContext, id: string): Promise<number | null> {
  const progress = await findPublishProgress(db, id);
  return progress ? progress.partNumber / Math.max(progress.partCount, 1) : null;
}

/** Whether the last attempt of the `importStepJob` of import `id` failed. */
export async function isImportStepFailing({ db }: AppContext, id: string): Promise<boolean> {
  const status = await getJobStatus(db, importStepJob, id);
  return status === "retrying" || status === "failed";
}

function enqueueImportStep(
  { db, actor, now }: CommandContext,
  id: string,
  version: number,
): Promise<void> {
  const payload = { id, version, userId: actor.id };
  return enqueueJob(db, importStepJob, { subject: id, payload, runAt: now });
}

/** Stores the file and enqueues its preview. */
export async function startUpload(
  root: RootContext,
  {
    bytes,
    options,
    ...fields
  }: { kind: ImportKind; fileName: string; bytes: Buffer; options: ImportOptions },
): Promise<Result<{ id: string }>> {
  const id = randomUUID();
  // Outside the transaction, which a large file would time out. `pruneImports` deletes orphaned parts.
  await storeImportFile(root, id, bytes);
  return executeCommand(root, async (context) => {
    await context.db.import.createMany({
      data: {
        ...fields,
        options: toStoredOptions(options),
        id,
        state: "checking",
        createdAt: new Date(context.now),
      },
    });
    await enqueueImportStep(context, id, 1);
    return toSuccess({ id });
  });
}

/**
 * Moves a previewed upload to `next.state` and enqueues that step. If `version` is stale, as after a
 * duplicate request, nothing changes and `started` is false.
 */
export function advanceUpload(
  root: RootContext,
  { id, version }: { id: string; version: number },
  next: { state: "checking"; options: ImportOptions } | { state: "importing" },
): Promise<Result<{ started: boolean }>> {
  const options = next.state === "checking" ? toStoredOptions(next.options) : undefined;
  return executeCommand(root, async (context) => {
    const { count } = await context.db.import.updateMany({
      where: { id, version, state: "previewed" },
      data: { state: next.state, options, version: version + 1, rowsRead: 0, error: null },
    });
    if (count === 1) await enqueueImportStep(context, id, version + 1);
    return toSuccess({ started: count === 1 });
  });
}

export async function discardUpload(root: RootContext, id: string): Promise<Result> {
  const deleted = await executeCommand(root, async ({ db }) =>
    toSuccess(
      await db.import.deleteMany({ where: { id, state: { in: ["checking", "previewed"] } } }),
    ),
  );
  if (deleted.ok && deleted.data.count === 1) await deleteImportParts(root.db, id);
  return SUCCESS;
}

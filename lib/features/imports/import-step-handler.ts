import { findOwnerActor } from "@/lib/platform/auth/find-owner-actor";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { Prisma } from "@/lib/platform/db/generated/client";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { defineJobHandler, type JobContext, type JobHandler } from "@/lib/platform/jobs/job";
import { SUCCESS } from "@/lib/shared/result";
import { loadImportFile } from "./import-part-repository";
import { isPublishable, type ImportReport } from "./import-report";
import { runPublishSteps } from "./publish-steps";
import { previewImport, runImport } from "./run-import";
import { findImport, importStepJob, type ImportStepPayload } from "./uploads";

/** Idempotent: a completed step increments `version` or sets the state `done`. */
export const importStepHandler: JobHandler = defineJobHandler(importStepJob, runImportStep);

async function runImportStep(
  { id, version, userId }: ImportStepPayload,
  { db, now }: JobContext,
): Promise<void> {
  const system = { db, now, actor: SYSTEM_ACTOR };
  const upload = await findImport(system, id);
  if (upload?.version !== version || upload.state === "done") return;
  if (upload.sequence !== null) return runPublishSteps(system, id);
  const where = { id, version, state: upload.state, sequence: null };

  async function savePreview(report: ImportReport | null, error: string | null): Promise<void> {
    const data = {
      report: report ? toJsonColumn(report) : Prisma.DbNull,
      error,
      version: version + 1,
    };
    await executeCommand(system, async (context) => {
      await context.db.import.updateMany({ where, data: { ...data, state: "previewed" } });
      return SUCCESS;
    });
  }

  // The audit log attributes the import to the owner who confirmed it.
  const owner = await findOwnerActor(db, userId);
  if (!owner) return savePreview(null, "The person who started this import is no longer an owner.");
  const context = { db, now, actor: owner };
  const input = {
    kind: upload.kind,
    options: upload.options,
    bytes: await loadImportFile(db, id),
    upload: { id, version, expectedEffects: upload.report?.effects },
    onProgress: async (rowsRead: number) => {
      await db.import.updateMany({ where, data: { rowsRead } });
    },
  };

  // An upload without a preview `report` cannot be published.
  const result =
    upload.state === "importing" && upload.report
      ? await runImport(context, {
          ...input,
          upload: { ...input.upload, remembered: upload.report.remembered },
        })
      : null;
  if (result?.ok && isPublishable(result.data)) return;
  const publishError = result?.ok === false ? result.error.message : null;
  const preview = await previewImport(context, input);
  await (preview.ok
    ? savePreview(preview.data, publishError)
    : savePreview(null, preview.error.message));
}

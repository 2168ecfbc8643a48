import { z } from "zod";
import type { DbClient } from "@/lib/platform/db/client";
import type { JobType } from "@/lib/platform/jobs/job";
import { ImportFindings } from "./import-findings";
import { ImportOutcome } from "./import-report";

/** `Import.progress`: everything that the next publish step needs, in any process. */
export const PublishProgress = z.object({
  /** The `ownerId` of the staged parts. */
  stageId: z.string(),
  partCount: z.int(),
  isRepeat: z.boolean(),
  asOf: z.string(),
  startedAt: z.number(),
  actor: z.object({ kind: z.enum(["user", "bill_link", "call", "system"]), id: z.string() }),
  stepCount: z.int(),
  /** The next staged row. `partNumber` equals `partCount` once every row is written. */
  partNumber: z.int(),
  rowOffset: z.int(),
  /** The `cursor` for `Importer.finishPublish`. */
  finishCursor: z.string(),
  outcome: ImportOutcome,
  /** Only those that the publish steps have added. */
  findings: ImportFindings,
});
export type PublishProgress = z.infer<typeof PublishProgress>;

/** Null unless import `id` is past its commit point and not yet `done`. */
export async function findPublishProgress(
  db: DbClient,
  id: string,
): Promise<PublishProgress | null> {
  const row = await db.import.findUnique({ where: { id }, select: { progress: true } });
  return PublishProgress.nullable().parse(row?.progress ?? null);
}

const ResumeImportPayload = z.object({ id: z.string(), stepCount: z.int() });

/** Finishes import `id` if it is still at `stepCount`, which means that its process has stopped. */
export const resumeImportJob: JobType<z.infer<typeof ResumeImportPayload>> = {
  name: "import.resume",
  queue: "bulk",
  payload: ResumeImportPayload,
};

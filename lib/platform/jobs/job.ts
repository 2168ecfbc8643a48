import type { z } from "zod";
import type { Database, DbClient } from "@/lib/platform/db/client";
import { toJsonColumn } from "@/lib/platform/db/json-column";

/** Each queue has its own workers, so a backlog in one delays no other. */
export type QueueName = "reconciliation" | "payments" | "notifications" | "bulk";

/** A failure that a retry cannot fix. The job fails at once, and the owner can retry it by hand. */
export class PermanentJobError extends Error {
  override name = "PermanentJobError";

  /** Compares `name`, because each of Next's bundles has its own copy of the class. */
  static isInstance(error: unknown): error is PermanentJobError {
    return error instanceof Error && error.name === "PermanentJobError";
  }
}

/**
 * A job's name, queue and schema. Stored payloads outlive a release, so they are parsed when run.
 */
export interface JobType<Payload> {
  name: string;
  queue: QueueName;
  payload: z.ZodType<Payload>;
}

export interface JobContext {
  db: Database;
  /** The same on every attempt. */
  jobId: string;
  now: number;
  /** True if any error now fails the job. */
  isLastAttempt?: boolean;
}

/** Delivery is at least once: a crash between `run` and the lease release repeats the job. */
export interface JobHandler {
  name: string;
  queue: QueueName;
  run(payload: unknown, context: JobContext): Promise<void>;
  /** Runs before the job is marked as failed, whether `run` threw or its lease kept expiring. */
  onFailed?(context: JobContext): Promise<unknown>;
}

export function defineJobHandler<Payload>(
  type: JobType<Payload>,
  handle: (payload: Payload, context: JobContext) => Promise<void>,
): JobHandler {
  const { name, queue } = type;
  return { name, queue, run: (payload, context) => handle(type.payload.parse(payload), context) };
}

/** Inserts a job into the outbox. With a transaction as `db`, it commits with its cause. */
export async function enqueueJob<Payload extends object>(
  db: DbClient,
  type: JobType<Payload>,
  job: { subject: string; payload: Payload; runAt: number },
): Promise<void> {
  await db.job.create({
    select: { id: true },
    data: {
      type: type.name,
      subject: job.subject,
      payload: toJsonColumn(job.payload),
      runAt: new Date(job.runAt),
    },
  });
}

export type JobStatus = "queued" | "retrying" | "done" | "failed";

/** The status of the newest job with this `type` and `subject`. */
export async function getJobStatus(
  db: DbClient,
  type: JobType<unknown>,
  subject: string,
): Promise<JobStatus | null> {
  const job = await db.job.findFirst({
    where: { type: type.name, subject },
    orderBy: { id: "desc" },
    select: { state: true, lastError: true },
  });
  return job?.state === "queued" && job.lastError !== null ? "retrying" : (job?.state ?? null);
}

/** Whether a job that was queued later, of the same type and about the same record, is done. */
export async function isJobSuperseded(
  { db, jobId }: JobContext,
  type: JobType<unknown>,
  subject: string,
): Promise<boolean> {
  // Ids are in order of creation.
  const where = { type: type.name, subject, id: { gt: jobId }, state: "done" } as const;
  return (await db.job.count({ where })) > 0;
}

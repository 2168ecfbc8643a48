import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Job, Prisma } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { jobsRetriedEvent } from "@/lib/platform/events/platform-events";

const FAILING_JOB_FILTER: Prisma.JobWhereInput = {
  state: { in: ["queued", "failed"] },
  lastError: { not: null },
};

const MAX_LISTED_JOBS = 50;

export async function getOldestQueuedRunAt(db: DbClient): Promise<number | undefined> {
  const { _min } = await db.job.aggregate({ where: { state: "queued" }, _min: { runAt: true } });
  return _min.runAt?.getTime();
}

export function countFailingJobs(db: DbClient): Promise<number> {
  return db.job.count({ where: FAILING_JOB_FILTER });
}

/** The newest jobs whose last attempt failed, including those awaiting a retry. */
export async function listFailingJobs(db: DbClient): Promise<{ jobs: Job[]; count: number }> {
  return {
    jobs: await db.job.findMany({
      where: FAILING_JOB_FILTER,
      orderBy: { id: "desc" },
      take: MAX_LISTED_JOBS,
    }),
    count: await countFailingJobs(db),
  };
}

/** Requeues failing job `id`, or all of them, unless leased. A failed job gets one more attempt. */
export async function retryJobs(context: CommandContext, id?: string): Promise<void> {
  const { count } = await context.db.job.updateMany({
    where: { ...FAILING_JOB_FILTER, id, isLeased: false },
    data: { state: "queued", runAt: new Date(context.now) },
  });
  if (count > 0)
    await emitEvent(context, jobsRetriedEvent, { subject: id ?? "jobs", payload: { count } });
}

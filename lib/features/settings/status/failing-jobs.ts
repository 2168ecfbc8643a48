import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { listFailingJobs, retryJobs } from "@/lib/platform/jobs/job-monitoring";
import { SUCCESS, type Result } from "@/lib/shared/result";

export function getFailingJobs({ db }: AppContext): ReturnType<typeof listFailingJobs> {
  return listFailingJobs(db);
}

/** Retries the job `id`, or every failing job if `id` is undefined. */
export function retryFailingJobs(context: RootContext, id?: string): Promise<Result> {
  return executeCommand(context, async (command) => {
    await retryJobs(command, id);
    return SUCCESS;
  });
}

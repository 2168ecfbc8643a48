import { after } from "next/server";
import { getApplication } from "@/lib/bootstrap/application";
import { isOnVercel } from "@/lib/platform/config/vercel";
import { createRequestRunner } from "@/lib/platform/jobs/serverless-runner";
import { createSingleton } from "@/lib/shared/singleton";

const getRequestRunner = createSingleton("request runner", () =>
  createRequestRunner(getApplication().jobs),
);

/** On Vercel, runs due jobs after the response. Must be called at the start of the request. */
export function runJobsAfterResponse(
  { isWrite }: { isWrite: boolean },
  pendingResponse?: Promise<unknown>,
): void {
  if (!isOnVercel()) return;
  const startedAt = getApplication().clock();
  after(async () => {
    // If the client disconnects, this runs while the handler is still in progress.
    await pendingResponse;
    await getRequestRunner()({ startedAt, isWrite });
  });
}

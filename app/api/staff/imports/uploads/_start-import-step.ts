import { setTimeout } from "node:timers/promises";
import { after } from "next/server";
import type { WebApplication } from "@/lib/bootstrap/application";
import { getWorkerPool } from "@/lib/platform/jobs/worker-pool";
import { SECOND_MS } from "@/lib/shared/time/units";

/** Long enough for a small file to finish, so that the progress page is skipped. */
const STEP_WAIT_TIMEOUT_MS = 2 * SECOND_MS;

/** Polls the bulk queue immediately, to run the enqueued step. Returns the path of import `id`. */
export async function startImportStep({ jobs }: WebApplication, id: string): Promise<string> {
  const running = getWorkerPool(jobs).pollQueues({ onlyQueue: "bulk" });
  after(running);
  await Promise.race([running, setTimeout(STEP_WAIT_TIMEOUT_MS)]);
  return `/staff/imports/${encodeURIComponent(id)}`;
}

import { existsSync } from "node:fs";
import { attachDatabasePool } from "@vercel/functions";
import { sanitizeForwardedHeaders } from "@/lib/platform/auth/client-address";
import { recordRawRequestTargets } from "@/lib/platform/auth/studio/raw-request-target";
import { getConfig } from "@/lib/platform/config/config";
import { isOnVercel } from "@/lib/platform/config/vercel";
import { getDatabase } from "@/lib/platform/db/client";
import { startJobTimer } from "@/lib/platform/jobs/start-job-timer";
import { trackResponses } from "@/lib/platform/telemetry/response-status";
import { getApplication, prepareApplication } from "./application";
import { registerShutdownHandlers } from "./graceful-shutdown";

/** Runs once in each server process, before its first request. It throws for an invalid setting. */
export async function startServer(): Promise<void> {
  // next-auth reads `AUTH_URL` from the environment, so it must also get the default value.
  process.env.AUTH_URL = getConfig().AUTH_URL;
  recordRawRequestTargets();
  trackResponses();
  await (isOnVercel() ? startOnVercel() : startOnNode());
}

async function startOnNode(): Promise<void> {
  sanitizeForwardedHeaders(getConfig().TRUSTED_PROXIES);
  if (process.env.NEXT_MANUAL_SIG_HANDLE) registerShutdownHandlers();
  await prepareApplication();
  startJobTimer(getApplication().jobs);
}

/** Vercel overwrites the forwarded headers itself, and jobs run after requests. */
async function startOnVercel(): Promise<void> {
  // Delays suspension until idle connections have closed, which would otherwise leak.
  attachDatabasePool(getDatabase().pool);
  // proxy.ts is a separate function. Next runs this there too, but does not bundle the tool file
  // into it. Any other function without the file still throws in `getApplication`.
  const { TOOLS_FILE } = getConfig();
  if (!TOOLS_FILE || existsSync(/* turbopackIgnore: true */ TOOLS_FILE)) await prepareApplication();
}

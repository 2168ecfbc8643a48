import { defineRoute } from "@/app/_server/define-route";
import { hasBearerToken } from "@/lib/platform/auth/bearer-token";
import { getConfig } from "@/lib/platform/config/config";
import { runCronJobs } from "@/lib/platform/jobs/serverless-runner";

/** Vercel's cron sends a GET with CRON_SECRET as its bearer token. Calls may repeat or overlap. */
export const GET = defineRoute(
  {
    access: "credential",
    credential: ({ request }) => hasBearerToken(request.headers, getConfig().CRON_SECRET) || null,
    about: { summary: "Run the periodic jobs and the queued jobs that are due, with CRON_SECRET" },
  },
  async ({ app }) => {
    await runCronJobs(app.jobs);
    return { json: { status: "ok" } };
  },
);

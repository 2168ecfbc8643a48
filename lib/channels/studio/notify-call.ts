import { z } from "zod";
import { callNotificationJob, formatCallNotification } from "@/lib/features/payments";
import { defineJobHandler, enqueueJob, type JobHandler } from "@/lib/platform/jobs/job";
import { SECOND_MS } from "@/lib/shared/time/units";

export interface StudioApiConfig {
  url: string;
  apiKey: string;
}

const TIMEOUT_MS = 10 * SECOND_MS;

/** 404 is an unknown call, and 409 is one that has ended. */
const CALL_ENDED_STATUSES = [404, 409];

/** Defaults to 60, because Studio's rate limit window is one minute. */
const RetryAfterSeconds = z
  .object({
    error: z.object({ details: z.object({ retry_after_s: z.number().min(0).max(3600) }) }),
  })
  .transform(({ error }) => Math.max(1, error.details.retry_after_s))
  .catch(60);

/**
 * Injects a notification into a live call. It is dropped if that is impossible: an email is also
 * sent.
 */
export function createCallNotificationHandler(
  studio: StudioApiConfig | null,
  clock: () => number,
): JobHandler {
  return defineJobHandler(callNotificationJob, async (payload, { db }) => {
    // MCP has no push, and a hashed call id cannot be converted back to Studio's id.
    const callSid = /^phone:([\w-]+)$/.exec(payload.callId)?.[1];
    if (!studio || !callSid) return;
    if ((await db.call.findUnique({ where: { id: payload.callId } }))?.endedAt) return;

    const response = await fetch(`${studio.url}/v1/calls/${callSid}/actions`, {
      method: "POST",
      headers: { authorization: `Bearer ${studio.apiKey}`, "content-type": "application/json" },
      body: JSON.stringify({
        actions: { inject_context: formatCallNotification(payload), generate_reply: true },
      }),
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const responseBody: unknown = await response.json().catch(() => null);
    if (response.ok || CALL_ENDED_STATUSES.includes(response.status)) return;
    if (response.status !== 429)
      throw new Error(`Agent Studio responded with HTTP ${response.status}.`);
    const runAt = clock() + RetryAfterSeconds.parse(responseBody) * SECOND_MS;
    await enqueueJob(db, callNotificationJob, { subject: payload.callId, payload, runAt });
  });
}

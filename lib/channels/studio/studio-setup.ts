import type { AppContext } from "@/lib/platform/context/app-context";
import { getPublicOrigin } from "@/lib/platform/settings/connections";
import { CALL_COMPLETED_EVENT } from "./call-result";

/** Small, so that a broken webhook soon shows in the counts. */
const RECENT_CALL_COUNT = 10;

export interface CallWebhookCounts {
  calls: number;
  withEvents: number;
  withResult: number;
}

/** Counts the recent phone calls, and those with a `call_start` event or a result. */
export async function countCallWebhooks({ db }: AppContext): Promise<CallWebhookCounts> {
  const [counts] = await db.$queryRaw<[CallWebhookCounts]>`
    WITH recent AS (
      SELECT id FROM "Call" WHERE channel = 'phone' ORDER BY "startedAt" DESC LIMIT ${RECENT_CALL_COUNT})
    SELECT count(DISTINCT recent.id)::int AS calls,
      count(DISTINCT recent.id) FILTER (WHERE name = 'call_start')::int AS "withEvents",
      count(DISTINCT recent.id) FILTER (WHERE name = ${CALL_COMPLETED_EVENT})::int AS "withResult"
    FROM recent LEFT JOIN "SessionEvent" ON "sessionId" = recent.id AND kind = 'reported'`;
  return counts;
}

/** `url` is the origin at which Studio reaches Duebook. */
export async function getStudioSetup(
  context: AppContext,
): Promise<{ url: string; webhookCounts: CallWebhookCounts }> {
  return {
    url: await getPublicOrigin(context.db),
    webhookCounts: await countCallWebhooks(context),
  };
}

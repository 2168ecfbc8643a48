import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { WEEK_MS, type OutreachPolicyInput } from "./outreach-policy";

type RecentCalls = Pick<OutreachPolicyInput, "calledAt" | "spokeAt">;

/** For a possibly null `Call` row aliased `c`. `status` holds jambonz's final call status. */
const IS_CONVERSATION_SQL = Prisma.sql`CASE
  WHEN c.result->>'answered_by' = 'person' THEN true
  WHEN c.status IN ('busy', 'failed', 'no-answer') THEN false
  WHEN c.direction = 'inbound' THEN true
  ELSE coalesce(c.result->>'answered_by', '') NOT IN ('machine', 'no_answer') END`;

/**
 * Returns each account's calls in the last 7 days, including those to and from its phone number. A
 * call counts as a conversation unless Studio reported no connection or no human answer.
 */
export async function getRecentCallsByAccount(
  db: DbClient,
  accountIds: string[],
  now: number,
): Promise<Map<string, RecentCalls>> {
  const since = new Date(now - WEEK_MS);
  const rows = await db.$queryRaw<{ id: string; at: Date; isOurs: boolean; spoke: boolean }[]>`
    SELECT a.id, seen.* FROM "Account" a, LATERAL (
      SELECT dialled.at, true AS "isOurs", ${IS_CONVERSATION_SQL} AS spoke
      FROM "OutreachAttempt" dialled
      LEFT JOIN "OutreachAttempt" ended ON ended."followsId" = dialled.id
      LEFT JOIN "Call" c ON c.id = ended."callId"
      WHERE (dialled."accountId" = a.id OR dialled.address = a.phone) AND dialled.at >= ${since}
        AND dialled.outcome = 'dialled' AND ended.outcome IS DISTINCT FROM 'not_placed'
      UNION ALL
      SELECT coalesce("endedAt", "startedAt"), false, true FROM "Call" c
      WHERE number = a.phone AND coalesce("endedAt", "startedAt") >= ${since}
        AND ${IS_CONVERSATION_SQL}
      UNION ALL
      SELECT greatest(v.at, c."endedAt"), false, true
      FROM "Verification" v LEFT JOIN "Call" c ON c.id = v."sessionId"
      WHERE v."accountId" = a.id AND v.channel IN ('phone', 'mcp') AND greatest(v.at, c."endedAt") >= ${since}
    ) seen WHERE a.id = ANY(${accountIds})`;
  const calls = new Map<string, RecentCalls>();
  for (const { id, at, isOurs, spoke } of rows) {
    const accountCalls = calls.getOrInsert(id, { calledAt: [], spokeAt: null });
    if (isOurs) accountCalls.calledAt.push(at.getTime());
    if (spoke) accountCalls.spokeAt = Math.max(accountCalls.spokeAt ?? 0, at.getTime());
  }
  return calls;
}

import type { DbClient, DbTransaction } from "@/lib/platform/db/client";
import type { RateLimit } from "./rate-limit";

interface AttemptCounters {
  count(limit: RateLimit): number;
  isExhausted(limit: RateLimit): boolean;
}

/**
 * Locks the counters of `limits` and returns their values without incrementing them. Concurrent
 * attempts are therefore serialized, and a successful one is not counted.
 */
export async function lockAttemptCounters(
  db: DbTransaction,
  limits: RateLimit[],
  now: number,
): Promise<AttemptCounters> {
  const currentTime = new Date(now);
  const windows = Object.fromEntries(limits.map(({ key, windowMs }) => [key, windowMs]));
  // ORDER BY prevents deadlock. A window starts at its first failure.
  const rows = await db.$queryRaw<{ key: string; count: number }[]>`
    INSERT INTO "RateLimit" AS r (key, count, "resetsAt")
    SELECT key, 0, ${currentTime}::timestamp + value::bigint * interval '1 millisecond'
    FROM json_each_text(${JSON.stringify(windows)}::json) ORDER BY key
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN r."resetsAt" <= ${currentTime} THEN 0 ELSE r.count END,
      "resetsAt" = CASE WHEN r."resetsAt" <= ${currentTime} OR r.count = 0 THEN excluded."resetsAt" ELSE r."resetsAt" END
    RETURNING key, count`;
  const count = (limit: RateLimit): number => rows.find(({ key }) => key === limit.key)?.count ?? 0;
  return { count, isExhausted: (limit) => count(limit) >= limit.max };
}

export async function recordFailedAttempt(db: DbClient, limits: RateLimit[]): Promise<void> {
  await db.rateLimit.updateMany({
    where: { key: { in: limits.map(({ key }) => key) } },
    data: { count: { increment: 1 } },
  });
}

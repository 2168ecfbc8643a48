import type { DbClient } from "@/lib/platform/db/client";

export interface RateLimit {
  key: string;
  max: number;
  windowMs: number;
}

/** Increments the counter atomically. Returns false if `limit.max` is already reached. */
export async function consumeRateLimit(
  db: DbClient,
  limit: RateLimit,
  now: number,
): Promise<boolean> {
  const currentTime = new Date(now);
  const rowCount = await db.$executeRaw`
    INSERT INTO "RateLimit" AS r (key, count, "resetsAt")
    VALUES (${limit.key}, 1, ${new Date(now + limit.windowMs)})
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN r."resetsAt" <= ${currentTime} THEN 1 ELSE r.count + 1 END,
      "resetsAt" = CASE WHEN r."resetsAt" <= ${currentTime} THEN excluded."resetsAt" ELSE r."resetsAt" END
    WHERE r."resetsAt" <= ${currentTime} OR r.count < ${limit.max}`;
  return rowCount === 1;
}

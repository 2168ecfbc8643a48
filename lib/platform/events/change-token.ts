// Events commit in any order, so neither the newest id nor the newest time detects every commit.
// A token holds the number of events since a recent instant, which every commit increases.
import { z } from "zod";
import type { RootContext } from "@/lib/platform/context/app-context";
import { cachePerContext } from "@/lib/platform/db/cache-per-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";

/** Must exceed the delay from an event's `at`, the start of its request or job, to its commit. */
const WINDOW_MS = 10 * MINUTE_MS;

/** The window's start advances in steps of this length. */
const WINDOW_STEP_MS = 30 * SECOND_MS;

/** `<window start in epoch milliseconds>-<event count>`. */
export const ChangeToken = z.string().regex(/^\d{1,15}-\d{1,10}$/, "Expected a change token.");

export interface ChangeCheck {
  hasChanged: boolean;
  /** True about once in each `WINDOW_STEP_MS`, for a caller that also has periodic work. */
  hasWindowAdvanced: boolean;
  /** The token for the next check. */
  token: string;
}

function getWindowStart(now: number): number {
  return Math.floor((now - WINDOW_MS) / WINDOW_STEP_MS) * WINDOW_STEP_MS;
}

function buildCountSql(since: number): Prisma.Sql {
  return Prisma.sql`(SELECT count(*)::int FROM "DomainEvent" WHERE at >= ${new Date(since)})`;
}

/** Call it before the reads that it covers. Later calls with the same context return that token. */
export const getChangeToken = cachePerContext(
  async ({ db, now }: { db: DbClient; now: number }): Promise<string> => {
    const since = getWindowStart(now);
    const [{ count }] = await db.$queryRaw<
      [{ count: number }]
    >`SELECT ${buildCountSql(since)} AS count`;
    return `${since}-${count}`;
  },
);

/** Checks whether a domain event was committed after `token` was issued. */
export async function checkForChanges(
  { db, now }: Pick<RootContext, "db" | "now">,
  token: string,
): Promise<ChangeCheck> {
  const [previousSince = 0, previousCount] = token.split("-").map(Number);
  const since = getWindowStart(now);
  // An expired token is reported as a change, which bounds the scan.
  const isExpired = Math.abs(since - previousSince) > WINDOW_MS;
  const hasWindowAdvanced = since !== previousSince;
  const recountSql =
    hasWindowAdvanced && !isExpired ? buildCountSql(previousSince) : Prisma.sql`NULL`;
  // One statement has one snapshot, so no commit falls between the two counts.
  const { rows } = await runPoolQuery<{ count: number; recount: number | null }>(
    db,
    Prisma.sql`SELECT ${buildCountSql(since)} AS count, ${recountSql} AS recount`,
  );
  const { count = 0, recount } = rows[0] ?? {};
  const hasChanged = isExpired || (recount ?? count) !== previousCount;
  return { hasChanged, hasWindowAdvanced, token: `${since}-${count}` };
}

import { getCallerNumber } from "@/lib/features/people";
import type { Actor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { acquireAdvisoryLocks } from "@/lib/platform/db/advisory-locks";
import { getSettings } from "@/lib/platform/settings/business-settings";

/**
 * Counts open callbacks to or from `phone`, and to or from the calling number. Requests
 * that share a number are serialized until commit.
 */
export async function isCallbackLimitReached(
  context: CommandContext<Actor>,
  phone: string | null,
): Promise<boolean> {
  const { db } = context;
  const numbers = [phone, await getCallerNumber(context)].filter((number) => number !== null);
  const { maxCallbacksPerNumber } = await getSettings(context);
  await acquireAdvisoryLocks(
    db,
    numbers.map((number) => `callback limit:${number}`),
  );
  // A caller's `actor` is "call:<id>", and the id of their "Call" row is "<channel>:<id>".
  const numbersAtLimit = await db.$queryRaw<unknown[]>`
    SELECT counted.number FROM "CustomerRequest" t
    LEFT JOIN "Call" c ON c.id = regexp_replace(t.actor, '^call', t.channel)
    JOIN (SELECT DISTINCT unnest(${numbers}::text[]) AS number) counted
      ON counted.number IN (t.phone, c.number)
    WHERE t.kind = 'callback' AND t."closedAt" IS NULL
    GROUP BY counted.number HAVING count(*) >= ${maxCallbacksPerNumber}`;
  return numbersAtLimit.length > 0;
}

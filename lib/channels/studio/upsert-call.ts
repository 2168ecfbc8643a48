import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";

interface CallUpdate {
  direction?: string;
  number?: string;
  endedAt?: number;
  status?: string;
}

/** Events, tool requests and the result arrive in any order, so any of them may insert the row. */
export async function upsertCall(
  db: DbClient,
  id: string,
  at: number,
  update: CallUpdate,
): Promise<void> {
  const { direction = null, number = null, endedAt, status = null } = update;
  await db.$executeRaw(Prisma.sql`
    INSERT INTO "Call" AS known (id, channel, "startedAt", direction, number, "endedAt", status)
    VALUES (${id}, 'phone', ${new Date(at)}, ${direction}, ${number},
      ${endedAt === undefined ? null : new Date(endedAt)}, ${status})
    ON CONFLICT (id) DO UPDATE SET
      "startedAt" = least(known."startedAt", excluded."startedAt"),
      direction = coalesce(known.direction, excluded.direction),
      number = coalesce(known.number, excluded.number),
      "endedAt" = coalesce(known."endedAt", excluded."endedAt"),
      status = coalesce(excluded.status, known.status)`);
}

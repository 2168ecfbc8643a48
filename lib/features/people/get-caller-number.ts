import type { AppContext } from "@/lib/platform/context/app-context";
import { cachePerContext } from "@/lib/platform/db/cache-per-context";

/** The caller's phone number, or null if Studio has not reported it. */
export const getCallerNumber = cachePerContext(
  async ({ db, actor }: AppContext): Promise<string | null> => {
    if (actor.kind !== "call") return null;
    return (await db.call.findUnique({ where: { id: actor.sessionId } }))?.number ?? null;
  },
);

import type { DbClient } from "@/lib/platform/db/client";
import { SessionEventKind, type SessionEvent } from "./session-event";

export type StoredSessionEvent = SessionEvent & { sessionId: string; at: Date };

/** Exceeds the event count of a real call, and fits on one page. */
const MAX_EVENTS = 1000;

/** The latest events, sorted by `at`, because reported events can arrive out of order. */
export async function listSessionEvents(
  db: DbClient,
  sessionIds: string[],
): Promise<StoredSessionEvent[]> {
  const events = await db.sessionEvent.findMany({
    where: { sessionId: { in: sessionIds } },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: MAX_EVENTS,
  });
  return events.reverse().map((event) => ({ ...event, kind: SessionEventKind.parse(event.kind) }));
}

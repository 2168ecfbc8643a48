import { z } from "zod";
import { Prisma } from "@/lib/platform/db/generated/client";

export const SessionEventKind = z.enum([
  "started",
  "resolved",
  "dropped",
  "refused_to_start",
  "refused_to_resolve",
  /** A tool call by a phone or MCP agent. */
  "tool",
  /** An event that the phone platform reported. */
  "reported",
  /** The phone platform reported that its agent did or did not receive a tool's reply. */
  "reply_received",
  "reply_lost",
]);
export type SessionEventKind = z.infer<typeof SessionEventKind>;

export interface SessionEvent {
  kind: SessionEventKind;
  name: string;
  /** The cause or the result. Never user input. */
  text: string;
}

/** An INSERT of a session's events, in order. `source` can make it depend on another write. */
export function buildSessionEventsInsertSql(
  sessionId: string,
  events: SessionEvent[],
  at: number,
  source: Prisma.Sql = Prisma.sql`(SELECT) always`,
): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO "SessionEvent" ("sessionId", at, kind, name, text)
    SELECT ${sessionId}, ${new Date(at)}::timestamp, e->>'kind', e->>'name', e->>'text'
    FROM ${source}, json_array_elements(${JSON.stringify(events)}::json) e`;
}

import type { Database } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import {
  buildJournalEntrySql,
  buildJournalLockSql,
  type JournalEntry,
  type JournalLock,
} from "../journal/journal-entry";
import type { SessionState } from "./session-state";

/** The journal rows to load with the session. */
export interface JournalKeys {
  approvalKey?: string;
  lockKey?: string;
}

interface StoredSession {
  /** 0 when nothing is stored yet. */
  version: number;
  state: SessionState | null;
  /** The existing execution for `approvalKey`. */
  execution: JournalEntry | null;
  lock: JournalLock | null;
}

const SQL_JSON_NULL = Prisma.sql`NULL::json`;

/** Reads the session and the journal in one statement, and so from one snapshot. */
export async function loadSession(
  db: Database,
  sessionId: string,
  { approvalKey, lockKey }: JournalKeys,
): Promise<StoredSession> {
  const { rows } = await runPoolQuery(
    db,
    Prisma.sql`
    SELECT coalesce(s.version, 0) AS version, s.state,
      ${approvalKey === undefined ? SQL_JSON_NULL : buildJournalEntrySql(approvalKey)} AS execution,
      ${lockKey === undefined ? SQL_JSON_NULL : buildJournalLockSql(lockKey)} AS lock
    FROM (SELECT) one LEFT JOIN "RuntimeSession" s ON s.id = ${sessionId}`,
  );
  return rows[0] as StoredSession;
}

/** Changes no row if the stored version is no longer `loadedVersion`. */
export function buildSessionCompareAndSwapSql(
  sessionId: string,
  loadedVersion: number,
  state: SessionState,
  condition: Prisma.Sql = Prisma.sql`true`,
): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO "RuntimeSession" AS s (id, version, state, "expiresAt")
    SELECT ${sessionId}, ${loadedVersion + 1}::int, ${JSON.stringify(state)}::json,
      ${new Date(state.expiresAt)}::timestamp
    WHERE ${condition}
    ON CONFLICT (id) DO UPDATE
    SET version = excluded.version, state = excluded.state, "expiresAt" = excluded."expiresAt"
    WHERE s.version = ${loadedVersion}`;
}

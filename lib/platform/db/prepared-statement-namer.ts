import type { ClientBase } from "pg";

/**
 * Each prepared statement uses backend memory, and variable-length lists would add them without
 * bound.
 */
const MAX_STATEMENT_COUNT = 400;
const MAX_STATEMENT_LENGTH = 4_000;

/** A prepared `SELECT *` would fail once a migration had added a column. */
const WILDCARD_COLUMN_PATTERN = /(SELECT|RETURNING|DISTINCT|[,.])\s*\*/i;

/** Finds no row in the embedded database, whose one session is a "standalone backend". */
const BACKEND_PID_SQL =
  "SELECT pid FROM pg_stat_get_activity(pg_backend_pid()) WHERE backend_type = 'client backend'";

export interface StatementNamer {
  /** Must run on each new connection before its first query. */
  inspectConnection: (client: ClientBase) => Promise<void>;
  /** Undefined if `sql` must not be prepared. */
  getStatementName: (sql: string) => string | undefined;
}

/**
 * PostgreSQL parses and plans a named statement once per session. Names are safe only if each
 * connection has its own session, so none is used in the embedded database or behind a pooler. A
 * pooler is detected by a `processID` that differs from the backend's.
 */
export function createStatementNamer(): StatementNamer {
  const names = new Map<string, string>();
  let isSessionShared: boolean | undefined;
  return {
    async inspectConnection(client) {
      const { rows } = await client.query<{ pid: number }>(BACKEND_PID_SQL);
      isSessionShared ||= !("processID" in client) || client.processID !== rows[0]?.pid;
    },
    getStatementName(sql) {
      if (isSessionShared !== false) return undefined;
      const existingName = names.get(sql);
      if (existingName !== undefined || names.size === MAX_STATEMENT_COUNT) return existingName;
      if (sql.length > MAX_STATEMENT_LENGTH || WILDCARD_COLUMN_PATTERN.test(sql)) return undefined;
      const name = `duebook_${names.size}`;
      names.set(sql, name);
      return name;
    },
  };
}

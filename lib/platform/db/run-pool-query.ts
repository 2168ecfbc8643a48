import type { QueryResult, QueryResultRow } from "pg";
import type { Database } from "./client";
import type { Prisma } from "./generated/client";

/**
 * Runs `sql` directly on the pool, outside any transaction. For per-turn statements, where Prisma's
 * overhead exceeds the query time. Select only text, integer and JSON columns.
 */
export function runPoolQuery<Row extends QueryResultRow>(
  { pool, getStatementName }: Database,
  sql: Prisma.Sql,
): Promise<QueryResult<Row>> {
  // pg would write a date in the process's time zone, and columns hold UTC.
  const values = sql.values.map((value) => (value instanceof Date ? value.toISOString() : value));
  const { text } = sql;
  return pool.query<Row>({ name: getStatementName(text), text, values });
}

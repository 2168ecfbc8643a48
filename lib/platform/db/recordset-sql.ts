import { Prisma } from "./generated/client";

/** SQL for `rows` as a set of `table`'s row type, sent as one parameter. An absent key is null, not the column's default. */
export function buildRecordsetSql(table: Prisma.ModelName, rows: object[]): Prisma.Sql {
  return Prisma.sql`json_populate_recordset(NULL::${Prisma.raw(`"${table}"`)}, ${JSON.stringify(rows)}::json)`;
}

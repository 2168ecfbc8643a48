import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { PAGE_SIZE } from "@/lib/platform/db/pagination";
import type { Person } from "./list-people";

/** The expression of the index "Person_by_name". */
const NAME_KEY_SQL = Prisma.sql`fold_for_search(name) COLLATE "C"`;

/** One page of all people, after the person `afterId`. An unknown `afterId` selects the first page. */
export async function listPeopleByName(
  { db }: AppContext,
  afterId = "",
): Promise<{ people: Person[]; nextAfterId: string | undefined }> {
  const afterKey = Prisma.sql`coalesce((SELECT ${NAME_KEY_SQL} FROM "Person" WHERE id = ${afterId}), '')`;
  const rows = await db.$queryRaw<Person[]>`
    SELECT * FROM "Person" p
    WHERE ${NAME_KEY_SQL} >= ${afterKey} AND (${NAME_KEY_SQL} > ${afterKey} OR id > ${afterId}) AND ${buildPublishedSql("p")}
    ORDER BY ${NAME_KEY_SQL}, id LIMIT ${PAGE_SIZE + 1}`;
  const people = rows.slice(0, PAGE_SIZE);
  return { people, nextAfterId: rows.length > PAGE_SIZE ? people.at(-1)?.id : undefined };
}

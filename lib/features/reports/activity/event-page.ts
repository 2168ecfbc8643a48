import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { PAGE_SIZE } from "@/lib/platform/db/pagination";
import { describeEvents, type DescribedEvent, type StoredEvent } from "./describe-events";

/** The sort key of the last row of the previous page. */
export type EventCursor = Pick<StoredEvent, "at" | "id">;

/** Parses `EventPage.nextCursor`. Any other value selects the first page. */
export const EventCursor: z.ZodType<EventCursor | undefined> = z
  .string()
  .regex(/^\d{1,14}_[ -~]{1,300}$/)
  .transform((text) => ({
    at: new Date(Number.parseInt(text)),
    id: text.slice(text.indexOf("_") + 1),
  }))
  .optional()
  .catch(undefined);

export interface EventPage {
  events: DescribedEvent[];
  nextCursor: string | null;
}

/**
 * The newest `limit` rows of `query` that precede `cursor`. `query` has the columns of a
 * `StoredEvent`. The redundant bound on `at` is the index condition.
 *
 * `indexColumn` must have one value in `query`, selected with `= ANY`. Sorting by it forces its own
 * index: with `=`, PostgreSQL can scan the whole index on `at` for a value that is rare.
 */
export function buildKeysetSql(
  query: Prisma.Sql,
  cursor: EventCursor | undefined,
  limit: number,
  indexColumn?: "type" | "actor",
): Prisma.Sql {
  const condition = cursor
    ? Prisma.sql`at <= ${cursor.at}::timestamp AND (at < ${cursor.at}::timestamp OR id COLLATE "C" < ${cursor.id})`
    : Prisma.sql`true`;
  return Prisma.sql`
    SELECT * FROM (${query}) candidate (id, at, actor, type, subject, payload)
    WHERE ${condition} ORDER BY ${Prisma.raw(indexColumn ? `${indexColumn} DESC,` : "")}
      at DESC, id COLLATE "C" DESC LIMIT ${Prisma.raw(String(limit))}`;
}

/** One row more than a page, which detects a next page. */
export const PAGE_QUERY_LIMIT = PAGE_SIZE + 1;

export async function toEventPage(
  context: AppContext<unknown>,
  rows: StoredEvent[],
): Promise<EventPage> {
  const lastRow = rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1] : undefined;
  return {
    events: await describeEvents(context, rows.slice(0, PAGE_SIZE)),
    nextCursor: lastRow ? `${lastRow.at.getTime()}_${lastRow.id}` : null,
  };
}

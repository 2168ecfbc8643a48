import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getPageWindow, PageNumber, toPage, type Page } from "@/lib/platform/db/pagination";
import {
  INBOX_KIND_FILTERS,
  INBOX_KINDS,
  INBOX_SOURCES,
  URGENCY_ORDER,
  type InboxKind,
} from "./inbox-kinds";
import type { InboxItem } from "./inbox-source";

const { sql, raw, join } = Prisma;

/** Counting stops here, so a count of this value means "this many or more". */
export const MAX_INBOX_COUNT = 100;

/** An invalid value is ignored. */
export const InboxFilter = z.object({
  kind: z
    .enum(INBOX_KIND_FILTERS.map(({ value }) => value))
    .optional()
    .catch(undefined),
  state: z.enum(["open", "closed"]).catch("open"),
  assignee: z.enum(["me", "nobody"]).optional().catch(undefined),
  /** Part of one of a source's `searchColumns`. */
  q: z.string().trim().optional().catch(undefined),
  page: PageNumber.catch(1),
});
export type InboxFilter = z.infer<typeof InboxFilter>;

const quoteIdentifier = (name: string): Prisma.Sql => raw(`"${name}"`);

/** Counts open items, up to MAX_INBOX_COUNT, in one statement. */
export async function countInboxItems({ db }: Pick<AppContext, "db">): Promise<number> {
  const selects = INBOX_SOURCES.map(
    ({ table, isOpen }) => sql`SELECT FROM ${quoteIdentifier(table)} WHERE ${isOpen}`,
  );
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int AS count
    FROM (${join(selects, " UNION ALL ")} LIMIT ${MAX_INBOX_COUNT}) items`;
  return count;
}

function buildFilterCondition(
  { source, condition = sql`true` }: InboxKind,
  { assignee, q }: InboxFilter,
  userId: string,
): Prisma.Sql {
  const conditions = [condition];
  if (assignee)
    conditions.push(assignee === "me" ? sql`"assigneeId" = ${userId}` : sql`"assigneeId" IS NULL`);
  if (q) {
    const pattern = `%${q.replace(/[\\%_]/g, "\\$&")}%`;
    const matches = source.searchColumns.map(
      (column) => sql`${quoteIdentifier(column)} ILIKE ${pattern}`,
    );
    conditions.push(sql`(${join(matches, " OR ")})`);
  }
  return join(conditions, " AND ");
}

function listFilterKinds({ kind }: Pick<InboxFilter, "kind">): InboxKind[] {
  return INBOX_KIND_FILTERS.find(({ value }) => value === kind)?.kinds ?? INBOX_KINDS;
}

/** The rows of `table` that the inbox lists for `query`. Without `query.state`, open and closed ones. */
export function buildInboxTableCondition(
  table: Prisma.ModelName,
  query: NodeJS.Dict<string>,
  userId: string,
): Prisma.Sql {
  const filter = InboxFilter.parse(query);
  const conditions = listFilterKinds(filter)
    .filter(({ source }) => source.table === table)
    .map((kind) => {
      const { isOpen, closedAtColumn } = kind.source;
      const states = { open: isOpen, closed: sql`${quoteIdentifier(closedAtColumn)} IS NOT NULL` };
      return sql`${query.state ? states[filter.state] : sql`true`} AND ${buildFilterCondition(kind, filter, userId)}`;
    });
  return sql`(${join([sql`false`, ...conditions], " OR ")})`;
}

/** One index scan for each kind and urgency, of at most the rows up to the end of `filter.page`. */
export function buildInboxQuery(filter: InboxFilter, userId: string): Prisma.Sql {
  const { skip, take } = getPageWindow(filter.page);
  const isOpen = filter.state === "open";
  const order = raw(isOpen ? "at, id" : "at DESC, id DESC");
  const selects = listFilterKinds(filter).flatMap((kind) => {
    const { source, urgencies } = kind;
    const timeColumn = quoteIdentifier(isOpen ? source.openedAtColumn : source.closedAtColumn);
    const buildSelect = (rank: number, condition: Prisma.Sql): Prisma.Sql => sql`(
      SELECT id, ${rank}::int AS rank, ${timeColumn} AS at FROM ${quoteIdentifier(source.table)}
      WHERE ${condition} AND ${buildFilterCondition(kind, filter, userId)}
      ORDER BY ${order} LIMIT ${raw(String(skip + take))})`;
    if (!isOpen) return buildSelect(0, sql`${timeColumn} IS NOT NULL`);
    return URGENCY_ORDER.flatMap((urgency, rank) => {
      const condition = urgencies[urgency];
      return condition ? buildSelect(rank, sql`${source.isOpen} AND ${condition}`) : [];
    });
  });
  return sql`SELECT id FROM (${join(selects, " UNION ALL ")}) items
    ORDER BY rank, ${order} OFFSET ${skip} LIMIT ${take}`;
}

async function loadInboxItems(db: DbClient, ids: string[]): Promise<InboxItem[]> {
  if (ids.length === 0) return [];
  const items = await Promise.all(INBOX_SOURCES.map((source) => source.loadItems(db, ids)));
  const itemsById = new Map(items.flat().map((item) => [item.id, item]));
  return ids.flatMap((id) => itemsById.get(id) ?? []);
}

/** Sorts open items by urgency and then oldest first, and closed items by `closedAt`, newest first. */
export async function listInboxItems(
  { db, actor }: AppContext,
  filter: InboxFilter,
): Promise<Page<InboxItem>> {
  const rows = await db.$queryRaw<{ id: string }[]>(buildInboxQuery(filter, actor.id));
  const ids = rows.map(({ id }) => id);
  return toPage(await loadInboxItems(db, ids), filter.page);
}

export async function findInboxItem(
  { db }: Pick<AppContext, "db">,
  id: string,
): Promise<InboxItem | null> {
  return (await loadInboxItems(db, [id]))[0] ?? null;
}

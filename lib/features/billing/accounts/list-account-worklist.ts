import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { toWallTimeMidnight } from "@/lib/shared/time/calendar-date";
import { DAY_MS } from "@/lib/shared/time/units";
import { getAccountState, type AccountState } from "../state/account-state";
import { resolveAllocations } from "../state/allocation-cache";
import { toIndexedColumns } from "../state/indexed-columns";
import { countStaleAllocations } from "../state/refresh-allocations";
import { buildAccountFilterSql, type AccountFilter } from "./account-filter";
import {
  ACCOUNT_SNAPSHOT_COLUMNS_SQL,
  AccountSnapshotRow,
  type AccountSnapshot,
} from "./account-snapshot";
import { MAX_ACCOUNT_MATCHES } from "./search-accounts";

export const AccountSort = z.object({
  sort: z.enum(["name", "number", "share", "overdue", "days", "insurance", "plan"]).default("name"),
  order: z.enum(["asc", "desc"]).default("asc"),
});
export type AccountSort = z.infer<typeof AccountSort>;
export type AccountSortKey = AccountSort["sort"];

export interface AccountWorklistRow extends AccountSnapshot {
  number: string;
  state: AccountState;
  shareMinor: number;
  /** Days since `state.overdueSince`, or 0. */
  overdueDays: number;
}

interface WorklistQuery extends AccountSort {
  filter: AccountFilter;
  page: number;
  today: string;
}

/** An indexed `column` of the cache. An account has at most one row `s` that meets `condition`. */
interface CacheSortKey {
  table: "AllocationCache" | "CachedAmountDue";
  column: string;
  condition: Prisma.Sql;
}

function getCacheSortKey(
  sort: Exclude<AccountSortKey, "name" | "number">,
  today: string,
): CacheSortKey {
  const table = "AllocationCache";
  switch (sort) {
    case "share":
      return { table, column: "shareMinor", condition: Prisma.sql`s."shareMinor" > 0` };
    case "insurance":
      return {
        table,
        column: "insurancePendingMinor",
        condition: Prisma.sql`s."insurancePendingMinor" > 0`,
      };
    case "plan":
      return { table, column: "planMinor", condition: Prisma.sql`s."planMinor" IS NOT NULL` };
    case "days":
      return {
        table,
        column: "oldestDueDate",
        condition: Prisma.sql`s."oldestDueDate" < ${today}`,
      };
    case "overdue":
      return {
        table: "CachedAmountDue",
        column: "cumulativeMinor",
        condition: Prisma.sql`s."dueDate" < ${today} AND s."nextDueDate" >= ${today}`,
      };
  }
}

async function queryIds(db: DbClient, clauses: Prisma.Sql): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`SELECT a.id FROM "Account" a ${clauses}`;
  return rows.map(({ id }) => id);
}

/** The first `limit` ids. Accounts with no value in the sorted column are last in either order. */
async function listSortedIds(
  db: DbClient,
  where: Prisma.Sql,
  { sort, order, today, filter }: WorklistQuery,
  limit: number,
): Promise<string[]> {
  // More days overdue is an earlier due date.
  const direction = Prisma.raw((order === "desc") === (sort === "days") ? "ASC" : "DESC");
  const listOrderedIds = (
    condition: Prisma.Sql,
    orderBy: Prisma.Sql,
    count = limit,
  ): Promise<string[]> =>
    queryIds(db, Prisma.sql`WHERE ${condition} ORDER BY ${orderBy} LIMIT ${count}`);
  const buildNameOrder = (nameDirection: Prisma.Sql): Prisma.Sql =>
    Prisma.sql`lower(a."lastName") ${nameDirection}, lower(a."firstName") ${nameDirection}, a.id ${nameDirection}`;

  if (sort === "number") return listOrderedIds(where, Prisma.sql`a.number ${direction}`);
  if (sort === "name") {
    const exactMatchOrder = filter.q ? Prisma.sql`a.number <> ${filter.q},` : Prisma.empty;
    return listOrderedIds(where, Prisma.sql`${exactMatchOrder} ${buildNameOrder(direction)}`);
  }
  const { table, column, condition } = getCacheSortKey(sort, today);
  const tableSql = Prisma.raw(`"${table}" s`);
  const joinSql = Prisma.sql`s."accountId" = a.id AND ${condition}`;
  const ids = await queryIds(
    db,
    Prisma.sql`JOIN ${tableSql} ON ${joinSql} WHERE ${where}
      ORDER BY ${Prisma.raw(`s."${column}"`)} ${direction}, s."accountId" ${direction} LIMIT ${limit}`,
  );
  if (ids.length === limit) return ids;
  // `ids` is complete and shorter than `limit`, so excluding it needs no second join.
  const remainderSql = Prisma.sql`${where} AND a.id <> ALL(${ids}::text[])`;
  const nameOrder = buildNameOrder(Prisma.raw("ASC"));
  return [...ids, ...(await listOrderedIds(remainderSql, nameOrder, limit - ids.length))];
}

/** At most `MAX_ACCOUNT_MATCHES` ids, plus an exact match of the account number. */
function listSearchMatchIds(db: DbClient, where: Prisma.Sql, q: string): Promise<string[]> {
  return queryIds(
    db,
    Prisma.sql`WHERE a.number = ${q} AND ${where}
      UNION (SELECT a.id FROM "Account" a WHERE ${where} LIMIT ${MAX_ACCOUNT_MATCHES})`,
  );
}

/** The accounts `ids`, in that order. */
export async function loadWorklistRows(
  db: DbClient,
  ids: string[],
  today: string,
): Promise<AccountWorklistRow[]> {
  const rawRows = await db.$queryRaw`
    SELECT ${ACCOUNT_SNAPSHOT_COLUMNS_SQL}, a.number FROM "Account" a
    WHERE a.id = ANY(${ids}::text[]) ORDER BY array_position(${ids}::text[], a.id)`;
  const rows = AccountSnapshotRow.extend({ number: z.string() }).array().parse(rawRows);
  return (await resolveAllocations(db, rows)).map((account) => {
    const state = getAccountState(account, today);
    const overdueMs = toWallTimeMidnight(today) - toWallTimeMidnight(state.overdueSince ?? today);
    const { shareMinor } = toIndexedColumns(state);
    return { ...account, state, shareMinor, overdueDays: overdueMs / DAY_MS };
  });
}

/**
 * One page of the accounts that match `query.filter`. The amounts of each row are always current. Its
 * membership and position come from the cache, so they lag while the account is stale.
 * `matchLimit` is set if a search had more matches than were sorted.
 */
export async function listAccountWorklist(
  { db }: Pick<AppContext, "db">,
  query: WorklistQuery,
): Promise<Page<AccountWorklistRow> & { matchLimit?: number; staleCount: number }> {
  const { filter, page, today } = query;
  const staleCount = await countStaleAllocations(db);
  const { skip, take } = getPageWindow(page);
  const filterSql = buildAccountFilterSql(filter, today);
  const matchIds = filter.q ? await listSearchMatchIds(db, filterSql, filter.q) : undefined;
  const where = matchIds ? Prisma.sql`a.id = ANY(${matchIds}::text[])` : filterSql;
  const ids = await listSortedIds(db, where, query, skip + take);
  return {
    ...toPage(await loadWorklistRows(db, ids.slice(skip), today), page),
    staleCount,
    matchLimit:
      matchIds && matchIds.length >= MAX_ACCOUNT_MATCHES ? MAX_ACCOUNT_MATCHES : undefined,
  };
}

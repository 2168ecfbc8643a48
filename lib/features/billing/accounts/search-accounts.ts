import { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { getPageWindow, toPage, type Page } from "@/lib/platform/db/pagination";
import { resolveAllocations } from "../state/allocation-cache";
import {
  ACCOUNT_SNAPSHOT_COLUMNS_SQL,
  AccountSnapshotRow,
  type AccountSnapshot,
} from "./account-snapshot";

const AccountSearchRow = AccountSnapshotRow.extend({ number: z.string(), matchCount: z.int() });
type AccountSearchRow = z.infer<typeof AccountSearchRow> & AccountSnapshot;

/** Bounds the cost of sorting the matches of a common name. */
export const MAX_ACCOUNT_MATCHES = 500;
const MAX_SEARCH_TERMS = 6;

/** The expression of the index "Account_search". */
const SEARCH_TEXT_SQL = Prisma.sql`
  fold_for_search(' ' || "firstName" || ' ' || "lastName" || ' ' || replace(number, ' ', '')
    || ' ' || coalesce(email, '') || ' ' || coalesce(phone, ''))`;

const IS_PUBLISHED_SQL = buildPublishedSql("Account");

function buildLikePatterns(searchText: string): string[] {
  const isNumber = /^[\d\s()+.-]+$/.test(searchText);
  const words = isNumber
    ? [searchText.replace(/\D/g, "")]
    : searchText.normalize("NFC").split(/[\s,]+/);
  return words
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .slice(0, MAX_SEARCH_TERMS)
    .map((word) => {
      // One or two letters make a trigram only at the prefix of a word.
      const prefix = /[\p{L}\p{N}]{3}/u.test(word) ? "%" : "% ";
      return `${prefix}${word.replace(/[\\%_]/g, "\\$&")}%`;
    });
}

/** A condition on "Account": the row contains every word of `searchText`. */
export function buildAccountSearchSql(searchText: string): Prisma.Sql {
  const conditions = buildLikePatterns(searchText).map(
    (pattern) => Prisma.sql`${SEARCH_TEXT_SQL} LIKE fold_for_search(${pattern})`,
  );
  return conditions.length > 0 ? Prisma.join(conditions, " AND ") : Prisma.sql`false`;
}

/**
 * The accounts that match every word of `q`, sorted by name after an exact match of the account
 * number. An empty `q` lists all accounts, newest first.
 */
export async function searchAccounts(
  { db }: AppContext,
  { q = "", page }: { q?: string; page: number },
): Promise<Page<AccountSearchRow> & { isTruncated: boolean; matchLimit: number }> {
  const { skip, take } = getPageWindow(page);
  const searchText = q.trim();
  const matchesSql = searchText
    ? Prisma.sql`
        SELECT *, count(*) OVER ()::int AS "matchCount",
          row_number() OVER (ORDER BY number <> ${searchText}, lower("lastName"), lower("firstName"), id) AS rank
        FROM (
          (SELECT * FROM "Account" WHERE ${buildAccountSearchSql(searchText)}
            AND ${IS_PUBLISHED_SQL} LIMIT ${MAX_ACCOUNT_MATCHES})
          UNION SELECT * FROM "Account" WHERE number = ${searchText} AND ${IS_PUBLISHED_SQL}) matches
        ORDER BY rank`
    : Prisma.sql`
        SELECT *, 0 AS "matchCount", row_number() OVER (ORDER BY id DESC) AS rank FROM "Account"
        WHERE ${IS_PUBLISHED_SQL} ORDER BY id DESC`;
  const rawRows = await db.$queryRaw`
    SELECT ${ACCOUNT_SNAPSHOT_COLUMNS_SQL}, a.number, a."matchCount" FROM (${matchesSql} LIMIT ${take} OFFSET ${skip}) a ORDER BY rank`;
  const rows = await resolveAllocations(db, AccountSearchRow.array().parse(rawRows));
  const isTruncated = (rows[0]?.matchCount ?? 0) >= MAX_ACCOUNT_MATCHES;
  return { ...toPage(rows, page), isTruncated, matchLimit: MAX_ACCOUNT_MATCHES };
}

// The filters of the list of accounts. The page, its CSV file and batch statements share them.
import { z } from "zod";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { AGING_BUCKETS, getAgingDueDates } from "../state/aging-buckets";
import { buildAccountSearchSql } from "./search-accounts";

const Flag = z.literal("1").optional();

/** The query parameters. An account must match all that are set. */
export const AccountFilter = z.object({
  q: z.string().trim().max(200).optional(),
  aging: z.enum(AGING_BUCKETS).optional(),
  /** The customer or an insurer owes something. */
  owing: Flag,
  overdue: Flag,
  notDue: Flag,
  insurance: Flag,
  plan: Flag,
  hold: Flag,
  disputed: Flag,
  noEmail: Flag,
  credit: Flag,
});
export type AccountFilter = z.infer<typeof AccountFilter>;

const AccountFlag = AccountFilter.omit({ q: true, aging: true }).keyof();
export type AccountFlag = z.infer<typeof AccountFlag>;
export const ACCOUNT_FLAGS = AccountFlag.options;

function buildExistsSql(
  table: "AllocationCache" | "CachedAmountDue",
  condition: Prisma.Sql,
): Prisma.Sql {
  return Prisma.sql`EXISTS (SELECT FROM ${Prisma.raw(`"${table}"`)} WHERE "accountId" = a.id AND ${condition})`;
}

/** A filter that few accounts match reads a column of "Account", which is indexed in name order. */
function buildFlagConditions(today: string): Record<AccountFlag, Prisma.Sql> {
  const buildCacheSql = (condition: Prisma.Sql): Prisma.Sql =>
    buildExistsSql("AllocationCache", condition);
  return {
    owing: buildCacheSql(Prisma.sql`("shareMinor" > 0 OR "insurancePendingMinor" > 0)`),
    overdue: buildCacheSql(Prisma.sql`"oldestDueDate" < ${today}`),
    notDue: Prisma.sql`a."latestDueDate" >= ${today}`,
    insurance: Prisma.sql`a."hasInsurancePending"`,
    plan: Prisma.sql`a."hasLivePlan"`,
    hold: Prisma.sql`a."hasActiveHold"`,
    disputed: Prisma.sql`a."hasDisputedAmount"`,
    noEmail: Prisma.sql`a.email IS NULL`,
    credit: Prisma.sql`a."hasCredit"`,
  };
}

/** A condition on an "Account" table with the alias `a`. */
export function buildAccountFilterSql(filter: AccountFilter, today: string): Prisma.Sql {
  const flagConditions = buildFlagConditions(today);
  const conditions = [
    buildPublishedSql("a"),
    ...ACCOUNT_FLAGS.filter((flag) => filter[flag]).map((flag) => flagConditions[flag]),
  ];
  if (filter.aging) {
    const { from, to } = getAgingDueDates(filter.aging, today);
    conditions.push(
      buildExistsSql("CachedAmountDue", Prisma.sql`"dueDate" BETWEEN ${from} AND ${to}`),
    );
  }
  if (filter.q) {
    conditions.push(Prisma.sql`(${buildAccountSearchSql(filter.q)} OR a.number = ${filter.q})`);
  }
  return Prisma.join(conditions, " AND ");
}

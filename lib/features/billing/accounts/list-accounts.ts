import type { DbClient } from "@/lib/platform/db/client";
import type { Account, Prisma } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import { AllocationSummary } from "../state/allocation";
import { resolveAllocations } from "../state/allocation-cache";

export async function listAccountsWithAllocation(
  db: DbClient,
  query: Pick<Prisma.AccountFindManyArgs, "where" | "orderBy" | "take">,
): Promise<(Account & { allocation: AllocationSummary })[]> {
  const accounts = await db.account.findMany({
    ...query,
    where: { ...query.where, ...PUBLISHED_FILTER },
    relationLoadStrategy: "join",
    include: { allocationCache: { select: { summary: true } } },
  });
  return resolveAllocations(
    db,
    accounts.map(({ allocationCache: cache, ...account }) => ({
      ...account,
      allocation: cache && !account.isCacheStale ? AllocationSummary.parse(cache.summary) : null,
    })),
  );
}

import type { AppContext } from "@/lib/platform/context/app-context";
import type { Provider, TimeOff } from "@/lib/platform/db/generated/client";
import { createOverlapPredicate, toTimeInterval } from "@/lib/shared/time/intervals";
import { listConflicts } from "../conflicts/list-conflicts";

export type ProviderTimeOff = TimeOff & { provider: Provider };

export function findTimeOff({ db }: AppContext, id: string): Promise<ProviderTimeOff | null> {
  return db.timeOff.findUnique({ where: { id }, include: { provider: true } });
}

interface TimeOffOverview {
  /** Time off that ends after `now`, ordered by `startsAt`. */
  timeOffList: (ProviderTimeOff & { conflictCount: number })[];
  activeProviders: Provider[];
  /** Of every cause, not only time off. */
  conflictCount: number;
}

export async function loadTimeOffOverview(context: AppContext): Promise<TimeOffOverview> {
  const { db, now } = context;
  const rows = await db.timeOff.findMany({
    where: { endsAt: { gt: new Date(now) } },
    include: { provider: true },
    orderBy: { startsAt: "asc" },
  });
  const conflicts = await listConflicts(context);
  const timeOffList = rows.map((timeOff) => {
    const isOverlapping = createOverlapPredicate([toTimeInterval(timeOff)]);
    const matches = conflicts.filter(
      (conflict) => conflict.providerId === timeOff.providerId && isOverlapping(conflict),
    );
    return { ...timeOff, conflictCount: matches.length };
  });
  const activeProviders = await db.provider.findMany({
    where: { archivedAt: null },
    orderBy: { name: "asc" },
  });
  return { timeOffList, activeProviders, conflictCount: conflicts.length };
}

import type { AppContext } from "@/lib/platform/context/app-context";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { createAdaptiveCache } from "./adaptive-cache";
import { loadReceivables, type Receivables } from "./load-receivables";
import {
  buildCaseAgeSql,
  buildFromSql,
  CASE_CHANNEL_SQL,
  PAYER_SQL,
  selectAppointments,
  selectCases,
  selectLedgerEntries,
  selectPaymentPlans,
  toStartOfDayIso,
  type DashboardFilter,
} from "./report-filters";
import {
  resolveDateRange,
  splitDateRange,
  type DateRange,
  type PeriodUnit,
} from "./report-periods";

/** The aggregates of one `channel` and `kind` in the bucket at `index`. */
export interface ChartBucket {
  index: number;
  channel: string;
  kind: string;
  count: number;
  totalMinor: number;
}

export interface DashboardData {
  at: number;
  range: DateRange;
  /** It limits only `appointments`, because money and cases belong to no provider. */
  provider: string | undefined;
  unit: PeriodUnit;
  /** A partition of `range`. The `index` of each bucket, apart from `cases`, refers to it. */
  periods: DateRange[];
  appointments: ChartBucket[];
  paymentPlans: ChartBucket[];
  collected: ChartBucket[];
  receivables: Receivables;
  /** Open cases, whose `index` refers to `CASE_AGES`. */
  cases: ChartBucket[];
}

/** Bounds memory, because the keys are user-supplied filters. */
const MAX_CACHED_FILTERS = 50;
const cachesByFilter = new Map<string, ReturnType<typeof createAdaptiveCache<DashboardData>>>();

/** `loadDashboard`, behind one adaptive cache for each `filter` in the process. */
export function loadCachedDashboard(
  context: AppContext<unknown>,
  timeZone: string,
  filter: DashboardFilter,
): Promise<DashboardData> {
  if (cachesByFilter.size > MAX_CACHED_FILTERS) cachesByFilter.clear();
  const readThroughCache = cachesByFilter.getOrInsertComputed(JSON.stringify(filter), () =>
    createAdaptiveCache(),
  );
  return readThroughCache(() => loadDashboard(context, timeZone, filter));
}

/** Runs one aggregate query per chart. Periods start at midnight in `timeZone`. */
export async function loadDashboard(
  { db, now }: AppContext<unknown>,
  timeZone: string,
  filter: DashboardFilter = {},
): Promise<DashboardData> {
  const today = getLocalDate(now, timeZone);
  const { provider } = filter;
  const range = resolveDateRange(filter, today);
  const { unit, periods } = splitDateRange(range);
  const dates = periods.map(({ from }) => from);
  const instants = dates.map((date) => toStartOfDayIso(date, timeZone));

  const [appointments, paymentPlans, collected, receivables, cases] = await Promise.all([
    db.$queryRaw<ChartBucket[]>`
      SELECT width_bucket("startsAt", ${instants}::timestamp[]) - 1 AS index, channel, status::text AS kind,
        count(*)::int, 0 AS "totalMinor"
      ${buildFromSql(selectAppointments({ ...range, provider }, timeZone))} GROUP BY 1, 2, 3`,
    db.$queryRaw<ChartBucket[]>`
      SELECT width_bucket("createdAt", ${instants}::timestamp[]) - 1 AS index, channel, status::text AS kind,
        count(*)::int, sum("totalMinor")::float8 AS "totalMinor"
      ${buildFromSql(selectPaymentPlans(range, timeZone))} GROUP BY 1, 2, 3`,
    db.$queryRaw<ChartBucket[]>`
      SELECT width_bucket("effectiveDate", ${dates}::text[]) - 1 AS index, '' AS channel, ${PAYER_SQL} AS kind,
        count(*)::int, -sum("amountMinor")::float8 AS "totalMinor"
      ${buildFromSql(selectLedgerEntries({ ...range, payer: "any" }))} GROUP BY 1, 3`,
    loadReceivables(db, today),
    db.$queryRaw<ChartBucket[]>`
      SELECT ${buildCaseAgeSql(now)} AS index, ${CASE_CHANNEL_SQL} AS channel, '' AS kind,
        count(*)::int, 0 AS "totalMinor"
      ${buildFromSql(selectCases({}, now))} GROUP BY 1, 2`,
  ]);
  return {
    at: now,
    range,
    provider,
    unit,
    periods,
    appointments,
    paymentPlans,
    collected,
    receivables,
    cases,
  };
}

export function sumBuckets(
  buckets: ChartBucket[],
  measure: "count" | "totalMinor",
  where: Partial<ChartBucket> = {},
): number {
  const isMatch = (bucket: ChartBucket): boolean =>
    Object.entries<unknown>(where).every(
      ([key, value]) => value === undefined || bucket[key as keyof ChartBucket] === value,
    );
  return buckets.filter(isMatch).reduce((sum, bucket) => sum + bucket[measure], 0);
}

import { Gauge, Registry } from "prom-client";
import { countOpenCustomerRequests } from "@/lib/features/requests";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import {
  CaseKind,
  CustomerRequestKind,
  type ExecutionState,
} from "@/lib/platform/db/generated/enums";
import { countFailingJobs, getOldestQueuedRunAt } from "@/lib/platform/jobs/job-monitoring";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { toMajorUnits } from "@/lib/shared/money/money";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { SECOND_MS } from "@/lib/shared/time/units";
import { loadReceivables } from "./load-receivables";

export const METRICS_MEDIA_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

const UNSETTLED_STATES: ExecutionState[] = ["claimed", "pending", "unknown"];

/** The WHERE clause equals the partial index's predicate, so settled rows are never scanned. */
function countUnsettledExecutions(
  db: DbClient,
): Promise<{ state: ExecutionState; count: number }[]> {
  return db.$queryRaw`
    SELECT state, count(*)::int FROM "Execution"
    WHERE state NOT IN ('happened', 'did_not_happen') GROUP BY state`;
}

/** Returns Prometheus text. Every value comes from the database, so all servers report the same. */
export async function collectMetrics({ db, now }: AppContext<unknown>): Promise<string> {
  const cases = await db.case.groupBy({
    by: "kind",
    where: { state: "open" },
    _count: true,
    _min: { openedAt: true },
  });
  const unsettled = await countUnsettledExecutions(db);
  const requests = await countOpenCustomerRequests({ db });

  const registry = new Registry();
  const createGauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `duebook_${name}`, help, labelNames, registers: [registry] });
  const getSecondsSince = (at = now): number => Math.max(0, now - at) / SECOND_MS;

  // Every series is emitted even at 0, because an absent series looks like a failed scrape.
  const openCases = createGauge("open_cases", "Cases that are not settled.", "kind");
  const oldestCaseAge = createGauge(
    "oldest_open_case_age_seconds",
    "Age of the oldest open case, or 0.",
    "kind",
  );
  for (const kind of Object.values(CaseKind)) {
    const group = cases.find((each) => each.kind === kind);
    openCases.set({ kind }, group?._count ?? 0);
    oldestCaseAge.set({ kind }, getSecondsSince(group?._min.openedAt?.getTime()));
  }
  const executions = createGauge(
    "unsettled_executions",
    "Approved writes with no outcome yet.",
    "state",
  );
  for (const state of UNSETTLED_STATES) {
    executions.set({ state }, unsettled.find((each) => each.state === state)?.count ?? 0);
  }
  const openRequests = createGauge(
    "open_requests",
    "Customers' requests that wait for staff.",
    "kind",
  );
  for (const kind of Object.values(CustomerRequestKind))
    openRequests.set({ kind }, requests[kind] ?? 0);

  const { timeZone, currency } = await readSettings(db);
  const { totals, staleAccountCount } = await loadReceivables(db, getLocalDate(now, timeZone));
  const receivables = createGauge("receivables", "What is owed, in the major unit.", "state");
  for (const [state, totalMinor] of Object.entries(totals))
    receivables.set({ state }, toMajorUnits(totalMinor, currency));
  createGauge("stale_accounts", "Accounts that wait to be recalculated.").set(staleAccountCount);

  createGauge("job_lag_seconds", "How long the oldest due job has waited for a server, or 0.").set(
    getSecondsSince(await getOldestQueuedRunAt(db)),
  );
  createGauge("failing_jobs", "Jobs whose last attempt failed.").set(await countFailingJobs(db));
  return registry.metrics();
}

// Each figure of the dashboard, with the URL of the rows that it counts.
import { withFilters } from "@/app/_components/staff/list-controls";
import { AGING_BUCKETS, type AccountFlag } from "@/lib/features/billing";
import {
  CASE_AGES,
  listFilterStatuses,
  sumBuckets,
  type AppointmentStatusFilter,
  type DashboardData,
  type DateRange,
} from "@/lib/features/reports";
import { ACCOUNT_FLAG_LABELS, ACCOUNTS_PATH, AGING_LABELS } from "../accounts/_account-labels";
import { CASE_AGE_LABELS, LIST_PATHS } from "./_labels";

export interface Figure {
  value: number;
  /** `value` is in minor units. Otherwise it is a row count. */
  isMoney?: boolean;
  href: string;
}

export type LabeledFigure = Figure & { label: string };

export interface Series {
  name: string;
  figures: Figure[];
}

export interface DashboardFigures {
  totals: Record<"appointments" | "noShows" | "collected" | "owed", Figure>;
  receivables: LabeledFigure[];
  aging: LabeledFigure[];
  cases: LabeledFigure[];
  /** Each series has one figure for each of `DashboardData.periods`. */
  byPeriod: Record<"appointments" | "collected" | "plans", Series[]>;
  channels: string[];
  /** Each series has one figure for each of `channels`. */
  byChannel: Series[];
}

/** One period or one channel. The default is all of them. */
interface Scope {
  index?: number;
  channel?: string;
}

export function buildDashboardFigures(data: DashboardData): DashboardFigures {
  const { appointments, paymentPlans, collected, cases, periods, provider } = data;
  const { totals, aging } = data.receivables;
  const getRange = ({ index }: Scope): DateRange =>
    (index === undefined ? undefined : periods[index]) ?? data.range;
  const buildHref = (path: string, scope: Scope, filter: NodeJS.Dict<string> = {}): string =>
    withFilters(path, { ...getRange(scope), channel: scope.channel }, filter);

  const countAppointments = (status?: AppointmentStatusFilter, scope: Scope = {}): Figure => {
    const statuses: string[] | undefined = status && listFilterStatuses(status);
    const buckets = appointments.filter(({ kind }) => statuses?.includes(kind) ?? true);
    return {
      value: sumBuckets(buckets, "count", scope),
      href: buildHref(LIST_PATHS.appointments, scope, { provider, status }),
    };
  };
  const sumCollected = (payer?: "customer" | "insurer", scope: Scope = {}): Figure => ({
    value: sumBuckets(collected, "totalMinor", { ...scope, kind: payer }),
    isMoney: true,
    href: buildHref(LIST_PATHS.payments, scope, { payer }),
  });
  const sumPlans = (measure: "count" | "totalMinor", scope: Scope): Figure => ({
    value: sumBuckets(paymentPlans, measure, scope),
    isMoney: measure === "totalMinor",
    href: buildHref(LIST_PATHS.plans, scope),
  });
  const countCases = ({ index, channel }: Scope): Figure => ({
    value: sumBuckets(cases, "count", { index, channel }),
    href: withFilters(LIST_PATHS.cases, { channel }, { age: CASE_AGES[index ?? -1] }),
  });
  const buildReceivable = (flag: AccountFlag, value: number, sort: string): LabeledFigure => ({
    label: ACCOUNT_FLAG_LABELS[flag],
    value,
    isMoney: true,
    href: withFilters(ACCOUNTS_PATH, { [flag]: "1" }, { sort, order: "desc" }),
  });

  const channels = [
    ...new Set([...appointments, ...paymentPlans, ...cases].map(({ channel }) => channel)),
  ].sort();
  const splitByPeriod = (name: string, build: (scope: Scope) => Figure): Series => ({
    name,
    figures: periods.map((_period, index) => build({ index })),
  });
  const splitByChannel = (name: string, build: (scope: Scope) => Figure): Series => ({
    name,
    figures: channels.map((channel) => build({ channel })),
  });
  return {
    totals: {
      appointments: countAppointments("not_cancelled"),
      noShows: countAppointments("no_show"),
      collected: sumCollected(),
      owed: buildReceivable(
        "owing",
        Object.values(totals).reduce((sum, each) => sum + each),
        "share",
      ),
    },
    receivables: [
      buildReceivable("overdue", totals.overdue, "overdue"),
      buildReceivable("notDue", totals.not_due, "share"),
      buildReceivable("plan", totals.plan, "plan"),
      buildReceivable("disputed", totals.disputed, "share"),
      buildReceivable("insurance", totals.insurance, "insurance"),
    ],
    aging: AGING_BUCKETS.map((bucket, index) => ({
      label: AGING_LABELS[bucket],
      value: aging[index] ?? 0,
      isMoney: true,
      href: withFilters(ACCOUNTS_PATH, { aging: bucket }, { sort: "overdue", order: "desc" }),
    })),
    cases: CASE_AGES.map((age, index) => ({
      label: CASE_AGE_LABELS[age],
      ...countCases({ index }),
    })),
    byPeriod: {
      appointments: [
        splitByPeriod("Kept", (scope) => countAppointments("kept", scope)),
        splitByPeriod("No-shows", (scope) => countAppointments("no_show", scope)),
        splitByPeriod("Canceled", (scope) => countAppointments("cancelled", scope)),
      ],
      collected: [
        splitByPeriod("Paid directly", (scope) => sumCollected("customer", scope)),
        splitByPeriod("Paid by insurers", (scope) => sumCollected("insurer", scope)),
      ],
      plans: [splitByPeriod("Total of plans", (scope) => sumPlans("totalMinor", scope))],
    },
    channels,
    byChannel: [
      splitByChannel("Booked", (scope) => countAppointments(undefined, scope)),
      splitByChannel("Plans", (scope) => sumPlans("count", scope)),
      splitByChannel("Open cases", countCases),
    ],
  };
}

import {
  compareDayWithStripe,
  type StripeClient,
  type StripeComparison,
} from "@/lib/features/payments";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Appointment } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { ToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { getDayInterval } from "@/lib/shared/time/calendar-date";
import { toDateRange, type DateRange } from "@/lib/shared/time/intervals";
import { loadDayApprovals, type DayApprovals } from "./load-day-approvals";
import { loadTakings } from "./load-takings";
import { sumByPayment, type Takings } from "./takings";

export type UnfinishedAppointment = Pick<Appointment, "reference" | "status" | "startsAt"> &
  Record<"person" | "service" | "provider", { name: string }>;

export interface CloseOfDay {
  takings: Takings;
  stripe: StripeComparison;
  approvals: DayApprovals;
  unfinishedAppointments: UnfinishedAppointment[];
}

interface CloseOfDayInput extends Pick<BusinessSettings, "timeZone" | "currency"> {
  date: string;
  approvalsPage?: number;
}

function listUnfinishedAppointments(
  db: DbClient,
  day: DateRange,
): Promise<UnfinishedAppointment[]> {
  const name = { select: { name: true } };
  return db.appointment.findMany({
    where: {
      startsAt: { gte: day.startsAt, lt: day.endsAt },
      status: { in: ["booked", "arrived"] },
      ...PUBLISHED_FILTER,
    },
    select: {
      reference: true,
      status: true,
      startsAt: true,
      person: name,
      service: name,
      provider: name,
    },
    orderBy: [{ startsAt: "asc" }, { id: "asc" }],
  });
}

export async function loadCloseOfDay(
  context: Pick<AppContext, "db">,
  services: { stripe: StripeClient | null; catalog: ToolCatalog },
  { date, timeZone, currency, approvalsPage }: CloseOfDayInput,
): Promise<CloseOfDay> {
  const day = getDayInterval(date, timeZone);
  const takings = await loadTakings(context, date, timeZone);
  const ledgerAmounts = sumByPayment(takings.entries);
  const [stripe, approvals, unfinishedAppointments] = await Promise.all([
    compareDayWithStripe(context, services.stripe, { day, currency, ledgerAmounts }),
    loadDayApprovals(context, services.catalog, toDateRange(day), approvalsPage),
    listUnfinishedAppointments(context.db, toDateRange(day)),
  ]);
  return { takings, stripe, approvals, unfinishedAppointments };
}

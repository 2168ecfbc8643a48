import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { mergeIntervals, toTimeInterval, type TimeInterval } from "@/lib/shared/time/intervals";
import { DAY_MS } from "@/lib/shared/time/units";
import {
  findAvailabilityConflict,
  PENDING_STATUSES,
  type AvailabilityConflict,
  type ConflictCandidate,
} from "../availability/find-availability-conflict";
import { listWorkingSpans, type ProviderSchedule } from "../availability/find-slots";
import { loadWorkingHours } from "../availability/load-calendars";

/** Each property that is set narrows the list. */
export interface ConflictFilter {
  providerId?: string;
  roomId?: string;
  /** A date in each provider's time zone, with the working window that runs past its midnight. */
  date?: string;
  interval?: TimeInterval;
}

export interface ConflictSummary extends TimeInterval {
  reference: string;
  providerId: string;
  conflict: AvailabilityConflict;
}

type CandidateRow = Omit<ConflictCandidate, "provider" | "room"> & {
  reference: string;
  providerId: string;
  providerArchivedAt: Date | null;
  roomArchivedAt: Date | null;
};

/** An upper bound on an appointment's length, which lets a query use the index on `startsAt`. */
export const MAX_APPOINTMENT_MS = 2 * DAY_MS;

const MAX_CANDIDATE_ROWS = 5_000;

function toTimestampLiteral(instant: number): string {
  return new Date(instant).toISOString();
}

/** The range is empty if `endsAt` is not after `startsAt`. */
function toRangeLiteral({ startsAt, endsAt }: TimeInterval): string {
  return `[${toTimestampLiteral(startsAt)},${toTimestampLiteral(Math.max(startsAt, endsAt))})`;
}

function getDateInterval(date: string, schedule: ProviderSchedule): TimeInterval {
  const startsAt = getStartOfDay(date, schedule.timeZone);
  const endsAt = getStartOfDay(addDays(date, 1), schedule.timeZone);
  const windows = listWorkingSpans({ ...schedule, overrides: [] }, { startsAt, endsAt }, []);
  return { startsAt, endsAt: Math.max(endsAt, ...windows.map((window) => window.endsAt)) };
}

/** An interval that contains every appointment that can match `filter`. */
async function loadSearchInterval(
  { db, now }: AppContext<unknown>,
  { date, interval }: ConflictFilter,
): Promise<TimeInterval> {
  const last = await db.appointment.findFirst({
    orderBy: { startsAt: "desc" },
    select: { startsAt: true },
  });
  // Two days on each side cover any time zone.
  const getPaddedBound = (days: number): number | undefined =>
    date === undefined ? undefined : getStartOfDay(addDays(date, days), "UTC");
  const lastStart = Math.min(
    last?.startsAt.getTime() ?? now,
    interval?.endsAt ?? Infinity,
    getPaddedBound(3) ?? Infinity,
  );
  return {
    startsAt:
      Math.max(now, interval?.startsAt ?? now, getPaddedBound(-2) ?? now) - MAX_APPOINTMENT_MS,
    endsAt: lastStart + MAX_APPOINTMENT_MS,
  };
}

/**
 * Lists the appointments for which `findAvailabilityConflict` is not null, ordered by `startsAt`.
 * The SQL only discards those that are inside their provider's available time.
 */
export async function listConflicts(
  context: AppContext<unknown>,
  filter: ConflictFilter = {},
): Promise<ConflictSummary[]> {
  const { db, now } = context;
  const { timeZone } = await getSettings(context);
  const range = await loadSearchInterval(context, filter);
  if (range.endsAt <= range.startsAt) return [];
  const { schedules, ...hours } = await loadWorkingHours(db, {
    providers: await db.provider.findMany({
      where: { id: filter.providerId },
      select: { id: true },
    }),
    from: getLocalDate(range.startsAt, timeZone),
    to: getLocalDate(range.endsAt, timeZone),
    timeZone,
  });
  const holidays = hours.holidays.map(({ date }) => date);
  const providerRows = schedules.map((schedule) => {
    const workingSpans = mergeIntervals(listWorkingSpans(schedule, range, holidays));
    return {
      id: schedule.providerId,
      workingStarts: workingSpans.map(({ startsAt }) => toTimestampLiteral(startsAt)),
      workingEnds: workingSpans.map(({ endsAt }) => toTimestampLiteral(endsAt)),
      timeOff: schedule.timeOff.map(toRangeLiteral),
      scope: toRangeLiteral(
        filter.date === undefined
          ? (filter.interval ?? range)
          : getDateInterval(filter.date, schedule),
      ),
    };
  });
  // `width_bucket` is a binary search for the last working span that starts by `a."startsAt"`.
  const rows = await db.$queryRaw<CandidateRow[]>`
    WITH v AS MATERIALIZED (
      SELECT s.*, p."archivedAt"
      FROM json_to_recordset(${JSON.stringify(providerRows)}::json)
        AS s (id text, "workingStarts" timestamp[], "workingEnds" timestamp[], "timeOff" tsrange[], scope tsrange)
      JOIN "Provider" p USING (id))
    SELECT a.reference, a.status::text, a."startsAt", a."endsAt", a."acceptedConflictKey", a."providerId",
      v."archivedAt" AS "providerArchivedAt", r."archivedAt" AS "roomArchivedAt"
    FROM "Appointment" a JOIN v ON v.id = a."providerId" LEFT JOIN "Room" r ON r.id = a."roomId"
    WHERE a."startsAt" >= ${new Date(range.startsAt)} AND a."startsAt" < ${new Date(range.endsAt)}
      AND a."endsAt" > ${new Date(now)} AND a.status::text = ANY (${PENDING_STATUSES}::text[])
      AND ${filter.roomId === undefined ? Prisma.sql`true` : Prisma.sql`a."roomId" = ${filter.roomId}`}
      AND tsrange(a."startsAt", a."endsAt") && v.scope AND ${buildPublishedSql("a")}
      AND (v."archivedAt" IS NOT NULL OR r."archivedAt" IS NOT NULL
        OR tsrange(a."startsAt", a."endsAt") && ANY (v."timeOff")
        OR (a."endsAt" <= v."workingEnds"[width_bucket(a."startsAt", v."workingStarts")]) IS NOT TRUE)
    ORDER BY a."startsAt", a.reference LIMIT ${MAX_CANDIDATE_ROWS}`;
  return rows.flatMap(({ reference, providerId, providerArchivedAt, roomArchivedAt, ...row }) => {
    const schedule = schedules.find((candidate) => candidate.providerId === providerId);
    const candidate = {
      ...row,
      provider: { archivedAt: providerArchivedAt },
      room: { archivedAt: roomArchivedAt },
    };
    const conflict = schedule && findAvailabilityConflict(candidate, { schedule, holidays, now });
    return conflict ? { reference, providerId, conflict, ...toTimeInterval(row) } : [];
  });
}

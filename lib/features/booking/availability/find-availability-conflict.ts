import { calculateVersion } from "@/lib/platform/commands/version";
import { mergeIntervals, toTimeInterval } from "@/lib/shared/time/intervals";
import { addDays, getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import type { Appointment } from "../appointments/appointment-repository";
import { listWorkingSpans, type ProviderSchedule } from "./find-slots";

/** Why an appointment cannot take place as booked, in order of precedence. */
export type AvailabilityConflict =
  "provider_archived" | "time_off" | "holiday" | "outside_hours" | "room_archived";

export const AVAILABILITY_CONFLICT_LABELS = {
  provider_archived: "Provider archived",
  time_off: "Time off",
  holiday: "Holiday",
  outside_hours: "Outside working hours",
  room_archived: "Room archived",
} satisfies Record<AvailabilityConflict, string>;

/** The statuses of an appointment that still needs its provider and room. */
export const PENDING_STATUSES = ["booked", "arrived"] satisfies Appointment["status"][];

export type ConflictCandidate = Pick<
  Appointment,
  "status" | "startsAt" | "endsAt" | "acceptedConflictKey"
> & {
  provider: { archivedAt: Date | null };
  room: { archivedAt: Date | null } | null;
};

export interface ProviderAvailability {
  /** From `loadWorkingHours`. */
  schedule: ProviderSchedule;
  /** Dates. */
  holidays: string[];
  now: number;
}

/**
 * Ignores `acceptedConflictKey`. `key` covers the appointment's time and provider and each cause,
 * so it changes with a reschedule, more time off, or other working hours on that date.
 */
export function evaluateConflict(
  appointment: ConflictCandidate,
  { schedule, holidays, now }: ProviderAvailability,
): { conflict: AvailabilityConflict; key: string } | null {
  const interval = toTimeInterval(appointment);
  const { startsAt, endsAt } = interval;
  const isPending = PENDING_STATUSES.some((status) => status === appointment.status);
  if (!isPending || endsAt <= now) return null;
  const timeOff = mergeIntervals(
    schedule.timeOff.filter((span) => span.startsAt < endsAt && span.endsAt > startsAt),
  );
  const date = getLocalDate(startsAt, schedule.timeZone);
  const day = {
    startsAt: getStartOfDay(date, schedule.timeZone),
    endsAt: Math.max(endsAt, getStartOfDay(addDays(date, 1), schedule.timeZone)),
  };
  const workingSpans = mergeIntervals(listWorkingSpans(schedule, day, holidays));
  const isClosed = !workingSpans.some((span) => span.startsAt <= startsAt && span.endsAt >= endsAt);
  const isHoliday =
    holidays.includes(date) && !schedule.overrides.some((override) => override.date === date);
  const conflicts = [
    appointment.provider.archivedAt && "provider_archived",
    timeOff.length > 0 && "time_off",
    isClosed && (isHoliday ? "holiday" : "outside_hours"),
    appointment.room?.archivedAt && "room_archived",
  ] as const;
  const conflict = conflicts.find(Boolean);
  if (!conflict) return null;
  const causes = [conflicts.filter(Boolean), timeOff, isClosed && workingSpans];
  return { conflict, key: calculateVersion([schedule.providerId, interval, causes]) };
}

/**
 * Returns null if `appointment` can take place, has ended by `now`, is not pending, or has only
 * the conflict that staff accepted. Buffers are ignored.
 */
export function findAvailabilityConflict(
  appointment: ConflictCandidate,
  availability: ProviderAvailability,
): AvailabilityConflict | null {
  const result = evaluateConflict(appointment, availability);
  return result && result.key !== appointment.acceptedConflictKey ? result.conflict : null;
}

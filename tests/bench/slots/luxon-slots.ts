import { DateTime } from "luxon";
import type { Slot, SlotQuery } from "@/lib/features/booking/availability/find-slots";
import type { TimeInterval } from "@/lib/shared/time/intervals";
import { MINUTE_MS } from "@/lib/shared/time/units";

/**
 * The baseline: a direct luxon implementation with one DateTime per candidate start. For fairness
 * it compares integers, scans only the day's reservations and formats each start once. It omits
 * cases that the generated clinic lacks: overnight and adjacent windows, other time zones, and the
 * repeated hour.
 */
export function findSlotsWithLuxon({
  rules,
  schedules,
  personReservations,
  from,
  to,
  timeZone,
  now,
}: SlotQuery): Slot[] {
  const options = { zone: timeZone, locale: "en-US" };
  const earliest = now + rules.noticeMinutes * MINUTE_MS;
  const horizon = DateTime.fromMillis(now, options).plus({ days: rules.horizonDays });
  const lastDay = DateTime.min(DateTime.fromISO(to, options), horizon);
  const slots = new Map<number, Slot>();

  for (let day = DateTime.fromISO(from, options); day <= lastDay; day = day.plus({ days: 1 })) {
    const date = day.toFormat("yyyy-MM-dd");
    const [dayStart, dayEnd] = [day.toMillis(), day.endOf("day").toMillis()];
    for (const schedule of schedules) {
      const unavailable = [...schedule.timeOff, ...personReservations].filter(
        createOverlapPredicate(dayStart, dayEnd),
      );
      const reserved = schedule.reserved.filter(createOverlapPredicate(dayStart, dayEnd));
      const hours =
        schedule.overrides.find((override) => override.date === date)?.hours ??
        schedule.weeklyHours.filter(({ weekday }) => weekday === day.weekday);

      for (const { startMinute, endMinute } of hours) {
        const lastStart =
          setMinuteOfDay(day, endMinute).toMillis() - rules.durationMinutes * MINUTE_MS;
        for (
          let start = setMinuteOfDay(day, startMinute);
          start.toMillis() <= lastStart;
          start = start.plus({ minutes: rules.stepMinutes })
        ) {
          const startsAt = start.toMillis();
          const endsAt = startsAt + rules.durationMinutes * MINUTE_MS;
          const reservedFrom = startsAt - rules.bufferBeforeMinutes * MINUTE_MS;
          const reservedUntil = endsAt + rules.bufferAfterMinutes * MINUTE_MS;
          if (startsAt < earliest || unavailable.some(createOverlapPredicate(startsAt, endsAt)))
            continue;
          if (reserved.some(createOverlapPredicate(reservedFrom, reservedUntil))) continue;

          const slot: Slot = slots.get(startsAt) ?? {
            startsAt,
            date,
            time: start.toFormat("HH:mm"),
            label: start.toFormat("h:mm a"),
            providerIds: [],
          };
          slot.providerIds.push(schedule.providerId);
          slots.set(startsAt, slot);
        }
      }
    }
  }
  return [...slots.values()].sort((a, b) => a.startsAt - b.startsAt);
}

function setMinuteOfDay(day: DateTime, minute: number): DateTime {
  return day.set({ hour: Math.floor(minute / 60), minute: minute % 60 });
}

function createOverlapPredicate(startsAt: number, endsAt: number): (span: TimeInterval) => boolean {
  return (span) => span.startsAt < endsAt && startsAt < span.endsAt;
}

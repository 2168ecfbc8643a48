import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { getZoneClock } from "@/lib/shared/time/zone-clock";

const WINDOW_START_MS = 8 * HOUR_MS;

/** Five minutes before 21:00, to allow for delivery latency. */
const WINDOW_END_MS = 21 * HOUR_MS - 5 * MINUTE_MS;

/** Every zone's UTC offset is a multiple of this. */
const QUARTER_HOUR_MS = 15 * MINUTE_MS;

export function isWithinContactHours(zones: string[], instant: number): boolean {
  return zones.every((zone) => {
    const timeOfDayMs = getZoneClock(zone).wallAt(instant) % DAY_MS;
    return timeOfDayMs >= WINDOW_START_MS && timeOfDayMs < WINDOW_END_MS;
  });
}

/**
 * Returns the first instant at or after `from` within contact hours in all `zones`, or null if
 * none.
 */
export function findNextContactTime(zones: string[], from: number): number | null {
  for (let at = from; at < from + 2 * DAY_MS; at += QUARTER_HOUR_MS - (at % QUARTER_HOUR_MS))
    if (isWithinContactHours(zones, at)) return at;
  return null;
}

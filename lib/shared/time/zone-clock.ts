import { memoize } from "../memoize";
import { DAY_MS } from "./units";

/**
 * Converts between instants and wall times in one zone. A wall time is the local date and time in
 * milliseconds as if it were UTC, so that every local day is DAY_MS long.
 */
export interface ZoneClock {
  wallAt(instant: number): number;
  /**
   * Returns the first occurrence of a repeated `wall` time, and the transition for a skipped one.
   * The function is therefore monotonic.
   */
  instantAt(wall: number): number;
  /** Whether the wall time of `instant` occurs twice, at a backward transition. */
  isRepeated(instant: number): boolean;
}

interface OffsetTransition {
  /** Infinity if the offset stays the same. */
  at: number;
  beforeMs: number;
  afterMs: number;
}

/** Calls Temporal once per zone and day; the rest is integer arithmetic. */
export const getZoneClock = memoize(createZoneClock);

function createZoneClock(timeZone: string): ZoneClock {
  const getTransitionForDay = memoize((day: number) => findOffsetTransition(day, timeZone));
  const getNearbyTransition = (time: number): OffsetTransition =>
    getTransitionForDay(Math.floor(time / DAY_MS));

  return {
    wallAt(instant) {
      const { at, beforeMs, afterMs } = getNearbyTransition(instant);
      return instant + (instant < at ? beforeMs : afterMs);
    },
    instantAt(wall) {
      const { at, beforeMs, afterMs } = getNearbyTransition(wall);
      return wall - beforeMs < at ? wall - beforeMs : Math.max(wall - afterMs, at);
    },
    isRepeated(instant) {
      const { at, beforeMs, afterMs } = getNearbyTransition(instant);
      const setBackMs = beforeMs - afterMs;
      return instant >= at - setBackMs && instant < at + setBackMs;
    },
  };
}

// A day's margin on each side covers every offset, and no zone changes twice within three days.
function findOffsetTransition(day: number, timeZone: string): OffsetTransition {
  const first = toZonedDateTime((day - 1) * DAY_MS, timeZone);
  const beforeMs = getOffsetMs(first);
  const afterMs = getOffsetMs(toZonedDateTime((day + 2) * DAY_MS, timeZone));
  const change = beforeMs === afterMs ? null : first.getTimeZoneTransition("next");
  return { at: change?.epochMilliseconds ?? Infinity, beforeMs, afterMs };
}

function toZonedDateTime(instant: number, timeZone: string): Temporal.ZonedDateTime {
  return new Temporal.ZonedDateTime(BigInt(instant) * 1_000_000n, timeZone);
}

function getOffsetMs(time: Temporal.ZonedDateTime): number {
  return time.offsetNanoseconds / 1_000_000;
}

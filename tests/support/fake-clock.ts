/** A Monday, at 07:00 in the sample business's New York. */
const DEFAULT_START_TIME = "2027-03-01T12:00:00Z";

/** A clock that changes only through `set` and `advance`. */
export function createFakeClock(start = DEFAULT_START_TIME) {
  let now = Date.parse(start);
  return {
    now: () => now,
    set: (instant: string) => void (now = Date.parse(instant)),
    advance: (ms: number) => void (now += ms),
  };
}

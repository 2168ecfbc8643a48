import { MINUTE_MS } from "@/lib/shared/time/units";

/** Limits a report to about 1% of the database's time. */
const TTL_TO_DURATION_RATIO = 100;
const MAX_TTL_MS = 5 * MINUTE_MS;

/**
 * Caches one report for `TTL_TO_DURATION_RATIO` times the duration of `read`, up to `MAX_TTL_MS`.
 * Concurrent callers share one `read`, and a rejection is not cached.
 */
export function createAdaptiveCache<Report>(
  clock = (): number => performance.now(),
): (read: () => Promise<Report>) => Promise<Report> {
  let cached: { report: Promise<Report>; expiresAt: number } | undefined;
  return (read) => {
    const startedAt = clock();
    if (cached && startedAt < cached.expiresAt) return cached.report;
    const entry = { report: read(), expiresAt: Infinity };
    cached = entry;
    entry.report.then(
      () =>
        (entry.expiresAt =
          clock() + Math.min((clock() - startedAt) * TTL_TO_DURATION_RATIO, MAX_TTL_MS)),
      () => (entry.expiresAt = 0),
    );
    return entry.report;
  };
}

import { HOUR_MS } from "@/lib/shared/time/units";

type Clock = () => number;
type PeriodicCallback = (now: number) => Promise<void>;

/** Runs `work` at most once per `intervalMs` in each process, so `work` must be idempotent. */
export function createPeriodicJob(
  intervalMs: number,
  clock: Clock,
  work: PeriodicCallback,
): () => Promise<void> {
  let dueAt = 0;
  return async () => {
    const now = clock();
    if (now < dueAt) return;
    dueAt = now + intervalMs;
    await work(now);
  };
}

export function createHourlyJob(clock: Clock, work: PeriodicCallback): () => Promise<void> {
  return createPeriodicJob(HOUR_MS, clock, work);
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Pool } from "pg";

/** A step holds its rows' locks and, on the embedded database, the only session. */
const TARGET_STEP_MS = 200;

/** Small, because the cost of a row is unknown until a step has run. */
export const INITIAL_STEP_ROWS = 100;
const MIN_STEP_ROWS = 25;
const MAX_STEP_ROWS = 4_000;

/** Less work than this since the last pause causes no pause. */
const MIN_WORK_MS = 80;

const MAX_PAUSE_MS = 1_000;

/** The pool counts as idle after this long without a checkout. */
const IDLE_WINDOW_MS = 8;

/** Sizes the steps of one kind of bulk work by their duration, and runs other requests between them. */
export class StepPacer {
  /** The maximum number of rows for the next step. */
  rowLimit = INITIAL_STEP_ROWS;
  readonly #pool: Pool;
  #resumedAt = performance.now();

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  /** The size of the next step, such that `remainingCount` rows divide into equal steps. */
  getStepSize(remainingCount: number): number {
    return Math.ceil(remainingCount / Math.max(1, Math.ceil(remainingCount / this.rowLimit)));
  }

  /** Runs `step`, which handles `rowCount` rows, adapts `rowLimit` to its duration, and pauses. */
  async runStep<T>(rowCount: number, step: () => Promise<T>): Promise<T> {
    const startedAt = performance.now();
    const result = await step();
    const durationMs = performance.now() - startedAt;
    const estimate = Math.round((rowCount * TARGET_STEP_MS) / durationMs);
    // A short step of few rows is mostly overhead, so it does not lower the limit.
    const lowerBound = durationMs < TARGET_STEP_MS ? this.rowLimit : MIN_STEP_ROWS;
    this.rowLimit = Math.max(lowerBound, Math.min(estimate, 2 * this.rowLimit, MAX_STEP_ROWS));
    await this.pause();
    return result;
  }

  /** Calls `step` for consecutive slices of `rows`. */
  async runSlices<Row>(rows: Row[], step: (slice: Row[]) => Promise<void>): Promise<void> {
    for (let offset = 0; offset < rows.length;) {
      const slice = rows.slice(offset, offset + this.getStepSize(rows.length - offset));
      await this.runStep(slice.length, () => step(slice));
      offset += slice.length;
    }
  }

  /**
   * Waits until the pool is idle, for at most twice the time worked since the last pause. Without it,
   * each statement of a request would wait for one whole step.
   */
  async pause(): Promise<void> {
    const workMs = performance.now() - this.#resumedAt;
    if (workMs < MIN_WORK_MS) return;
    const deadline = performance.now() + Math.min(2 * workMs, MAX_PAUSE_MS);
    const pool = this.#pool;
    let checkoutCount = 0;
    const countCheckout = (): void => void (checkoutCount += 1);
    pool.on("acquire", countCheckout);
    do {
      checkoutCount = 0;
      await sleep(IDLE_WINDOW_MS);
    } while (checkoutCount + pool.totalCount - pool.idleCount > 0 && performance.now() < deadline);
    pool.off("acquire", countCheckout);
    this.#resumedAt = performance.now();
  }
}

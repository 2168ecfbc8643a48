import { createSingleton } from "@/lib/shared/singleton";

/** Counts the requests and jobs that must complete before the process exits. */
class InFlightTracker {
  /** Once this is true, no job is claimed. */
  isStopping = false;
  count = 0;
  #onIdle: (() => void) | undefined;

  /** Increments `count` until the returned function is called. */
  begin(): () => void {
    this.count += 1;
    return () => {
      this.count -= 1;
      if (this.count === 0) this.#onIdle?.();
    };
  }

  track<T>(work: Promise<T>): Promise<T> {
    const end = this.begin();
    work.then(end, end);
    return work;
  }

  async finish(): Promise<void> {
    this.isStopping = true;
    while (this.count > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve));
  }
}

export const getInFlightTracker = createSingleton("work in flight", () => new InFlightTracker());

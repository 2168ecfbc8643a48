import { setTimeout as sleep } from "node:timers/promises";

/**
 * Polls until `check` returns a truthy value, and returns it. Works under Vitest and Playwright.
 */
export async function waitUntil<T>(
  description: string,
  check: () => T | Promise<T>,
  timeoutMs = 15_000,
) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (performance.now() > deadline)
      throw new Error(`Timed out after ${timeoutMs} ms waiting for ${description}`);
    await sleep(25);
  }
}

import { SECOND_MS } from "@/lib/shared/time/units";

export interface ProbeResult {
  ok: boolean;
  /** Shown to the owner. It never contains a secret. */
  text: string;
}

/** A read-only health check of an external dependency. */
export interface Probe {
  id: string;
  name: string;
  /** Identifies the instance, such as its host. */
  detail: string;
  test(): Promise<ProbeResult>;
}

/** Short, because a page request waits for the probe. */
export const PROBE_TIMEOUT_MS = 10 * SECOND_MS;

/** Uses `error.cause` if present, because `fetch` reports only "fetch failed". */
export function toProbeFailure(error: unknown): ProbeResult {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const { message, code }: Partial<NodeJS.ErrnoException> = cause instanceof Error ? cause : {};
  return {
    ok: false,
    text: `It did not work: ${(message || code || "no reason given").slice(0, 300)}`,
  };
}

/** Null if the response is not JSON. Redirects are not followed. */
export async function fetchJson(url: string): Promise<unknown> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const response = await fetch(url, { signal, redirect: "manual", cache: "no-store" });
  return response.json().catch(() => null);
}

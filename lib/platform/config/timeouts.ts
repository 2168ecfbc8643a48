// Each timeout must exceed the previous one, which a test verifies.
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";

/** The maximum duration of one tool call, including retries and backoff. */
export const MAX_TOOL_CALL_MS = 150 * SECOND_MS;

/** How long shutdown waits for in-flight work: one tool call, plus recording its outcome. */
export const SHUTDOWN_GRACE_MS = 3 * MINUTE_MS;

/** `maxDuration` in vercel.json, which is also Vercel's default. */
export const VERCEL_MAX_DURATION_MS = 5 * MINUTE_MS;

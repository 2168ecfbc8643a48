import { z } from "zod";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { RedactionRules } from "./redact-json";

/** Identifies the credential to add at send time. It never contains the secret. */
export const RequestAuth = z.discriminatedUnion("type", [
  z.object({ type: z.literal("none") }),
  z.object({ type: z.literal("api-key"), env: z.string(), header: z.string() }),
  z.object({
    type: z.literal("session"),
    user: z.object({
      id: z.string(),
      email: z.string().nullable().default(null),
      name: z.string().nullable().default(null),
    }),
  }),
]);
export type RequestAuth = z.infer<typeof RequestAuth>;

const RetryPolicy = z.object({
  attempts: z.number(),
  backoffMs: z.number(),
  multiplier: z.number(),
  jitter: z.boolean(),
});
export type RetryPolicy = z.infer<typeof RetryPolicy>;

/**
 * The data to send a request, classify its response and look it up later. Open cases store it
 * across upgrades, so add only optional members.
 */
export const HttpRequest = z.object({
  toolId: z.string(),
  method: z.string(),
  url: z.string(),
  /** Names are in lower case. */
  headers: z.record(z.string(), z.string()),
  /** JSON text, so that every send has the same bytes. */
  body: z.string().optional(),
  auth: RequestAuth,
  idempotencyHeader: z.string().optional(),
  timeoutMs: z.number(),
  maxResponseBytes: z.number(),
  retry: RetryPolicy,
  breaker: z.object({ threshold: z.number(), resetMs: z.number() }),
  outputSchema: z.custom<JsonObject>(isJsonObject).optional(),
  hidden: RedactionRules,
  recovery: z.object({ dependency: z.string(), statuses: z.array(z.number()) }).optional(),
  /** Contains the placeholder `{key}`. */
  lookUpUrl: z.string().optional(),
  /** Set when a write is sent. Unlike a read or a look-up, it can succeed without a JSON body. */
  isWrite: z.boolean().optional(),
});
export type HttpRequest = z.infer<typeof HttpRequest>;

export const HTTP_TRANSPORT = "http";

/** Added to the timeout, because the deadline is set before the claim commits. */
export const CLAIM_ALLOWANCE_MS = 500;

/** The maximum delay after `attempt`, which is 1-based. Jitter only shortens it. */
export function calculateBackoffMs(retry: RetryPolicy, attempt: number): number {
  return Math.ceil(retry.backoffMs * retry.multiplier ** (attempt - 1));
}

export function calculateTotalTimeoutMs(timeoutMs: number, retry: RetryPolicy): number {
  let totalMs = CLAIM_ALLOWANCE_MS + retry.attempts * timeoutMs;
  for (let attempt = 1; attempt < retry.attempts; attempt += 1) {
    totalMs += calculateBackoffMs(retry, attempt);
  }
  return totalMs;
}

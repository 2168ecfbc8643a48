import { getActorKey, type Actor } from "@/lib/platform/context/actor";
import type { RateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";

const MAX_FAILURES_PER_SESSION = 3;
const MAX_FAILURES_PER_DAY = 5;

/** A user's session lasts for weeks, so its failures expire. A call's never expire during it. */
const SESSION_LOCKOUT_MS = 30 * MINUTE_MS;

export function getDailyFailureLimit(subject: string): RateLimit {
  return { key: `misses:${subject}`, max: MAX_FAILURES_PER_DAY, windowMs: DAY_MS };
}

export function getPhoneFailureLimit(phone: string): RateLimit {
  return getDailyFailureLimit(`number:${phone}`);
}

export function getUserFailureLimit(userId: string): RateLimit {
  return getDailyFailureLimit(getActorKey({ kind: "user", id: userId }));
}

export function getSessionFailureLimit(userId: string, sessionId: string): RateLimit {
  const key = `${getUserFailureLimit(userId).key}:${sessionId}`;
  return { key, max: MAX_FAILURES_PER_SESSION, windowMs: SESSION_LOCKOUT_MS };
}

/** The limits for `actor`'s session or call, and for its user id or `callingNumber`. */
export function listActorFailureLimits(actor: Actor, callingNumber: string | null): RateLimit[] {
  if (actor.kind === "user")
    return [getUserFailureLimit(actor.id), getSessionFailureLimit(actor.id, actor.sessionId)];
  const call = { ...getDailyFailureLimit(getActorKey(actor)), max: MAX_FAILURES_PER_SESSION };
  return callingNumber === null ? [call] : [call, getPhoneFailureLimit(callingNumber)];
}

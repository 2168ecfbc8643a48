import { createHmac } from "node:crypto";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { consumeRateLimit, type RateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time/units";
import type { ClientAddresses } from "../client-address";

const CLIENT_WINDOW_MS = 15 * MINUTE_MS;

/** High enough for a waiting room that shares one IP address. */
export const CLIENT_RATE_LIMITS = { codes: 60, tries: 120, calendar: 600 };

/** An untrusted proxy's clients together get this many times the limit of one client. */
export const UNTRUSTED_PROXY_FACTOR = 10;

/** At 5 attempts for each code, a day of guessing succeeds with probability 1 in a million. */
export const MAX_CODES_PER_DAY = 20;

export interface SignInContext<Db extends DbClient = DbClient> extends AppContext<unknown, Db> {
  secret: string;
  client: ClientAddresses;
}

/** `subject` is hashed, so that the table does not list who has tried to sign in. */
function createLimitKey(secret: string, name: string, subject: string): string {
  return `${name}:${createHmac("sha256", secret).update(subject).digest("base64url")}`;
}

export function getDailyCodeLimit(secret: string, email: string): RateLimit {
  const key = createLimitKey(secret, "codes-by-email-daily", email);
  return { key, max: MAX_CODES_PER_DAY, windowMs: DAY_MS };
}

/**
 * Behind an untrusted proxy, each forwarded address has its own limit. That address can be forged,
 * so a second limit bounds the proxy's total.
 */
export async function consumeClientLimit(
  { db, now, secret, client }: SignInContext,
  action: keyof typeof CLIENT_RATE_LIMITS,
): Promise<boolean> {
  const max = CLIENT_RATE_LIMITS[action];
  const consume = (scope: string, subject: string, count: number): Promise<boolean> => {
    const key = createLimitKey(secret, `${action}-by-${scope}`, subject);
    return consumeRateLimit(db, { key, max: count, windowMs: CLIENT_WINDOW_MS }, now);
  };
  const isAllowed =
    client.forwarded === null
      ? await consume("client", client.verified, max)
      : (await consume("client", `${client.verified} ${client.forwarded}`, max)) &&
        (await consume("proxy", client.verified, max * UNTRUSTED_PROXY_FACTOR));
  if (!isAllowed && client.untrustedHopCount > 0) {
    getLogger().warn(
      { action, untrustedHopCount: client.untrustedHopCount },
      "client rate limit reached, and X-Forwarded-For has more entries than TRUSTED_PROXIES",
    );
  }
  return isAllowed;
}

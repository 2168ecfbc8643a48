import { ACCOUNT_GRANT } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { MINUTE_MS } from "@/lib/shared/time/units";

export { ACCOUNT_GRANT };

export const VERIFICATION_TTL_MS = 30 * MINUTE_MS;

/** The account that the session has verified, or null once the grant has expired. */
export function getVerifiedAccountId({ grants }: Pick<AppContext, "grants">): string | null {
  const id = grants?.[ACCOUNT_GRANT];
  return typeof id === "string" ? id : null;
}

/** The `expectedGrants` of a request from a page that showed `accountId`. Undefined for a non-id. */
export function toExpectedGrants(accountId: unknown): Record<string, string> | undefined {
  return typeof accountId === "string" && accountId !== ""
    ? { [ACCOUNT_GRANT]: accountId }
    : undefined;
}

import { cookies } from "next/headers";
import { FEED_PAGE_PATH, FEED_TOKEN_COOKIE } from "@/app/_server/feed-token-cookie";
import { withQuery } from "@/app/_server/local-path";
import { getCookieOptions } from "@/lib/platform/auth/session-cookie";
import type { WebApplication } from "@/lib/bootstrap/application";

/** Bounds the cookie's life if the redirect is not followed. */
const COOKIE_MAX_AGE_SECONDS = 30;

/** Passes a new `token` to the feed page in a cookie, which keeps it out of the browser's history. */
export async function storeFeedToken(token: string): Promise<void> {
  const options = {
    ...(await getCookieOptions()),
    path: FEED_PAGE_PATH,
    maxAge: COOKIE_MAX_AGE_SECONDS,
  };
  (await cookies()).set(FEED_TOKEN_COOKIE, token, options);
}

export async function readFeedToken(): Promise<string | undefined> {
  return (await cookies()).get(FEED_TOKEN_COOKIE)?.value;
}

/** `token` is in the query, because the request log records the path. */
export async function buildFeedUrl({ mailer }: WebApplication, token: string): Promise<string> {
  return (await mailer.addresses()).portalUrl + withQuery("/api/calendar-feed", { token });
}

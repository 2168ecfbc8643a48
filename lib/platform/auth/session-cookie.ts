import { cookies, headers } from "next/headers";
import { getConfig } from "@/lib/platform/config/config";
import type { AppContext } from "@/lib/platform/context/app-context";
import { deleteSession, type SessionCookie } from "./session-token";

interface CookieOptions {
  httpOnly: true;
  sameSite: "lax";
  path: "/";
  secure: boolean;
}

function isAlwaysHttps(): boolean {
  return getConfig().AUTH_URL.startsWith("https:");
}

/**
 * Sets `secure` if AUTH_URL or the request uses HTTPS. The saved public origin is ignored, so
 * changing it ends no session. A forged header only makes that client's own cookie stricter.
 */
export async function getCookieOptions(): Promise<CookieOptions> {
  const requestHeaders = await headers();
  const isHttpsRequest = ["origin", "x-forwarded-proto"].some((name) =>
    requestHeaders.get(name)?.startsWith("https"),
  );
  return { httpOnly: true, sameSite: "lax", path: "/", secure: isAlwaysHttps() || isHttpsRequest };
}

/** next-auth's default name, repeated here for `replaceSessionCookie`. */
export function getSessionCookieName(): string {
  return `${isAlwaysHttps() ? "__Secure-" : ""}authjs.session-token`;
}

export function listSessionCookies(response: Response): string[] {
  return response.headers
    .getSetCookie()
    .filter((cookie) => cookie.startsWith(`${getSessionCookieName()}=`));
}

/** Sets the cookie for `session`, and deletes the browser's previous session. */
export async function replaceSessionCookie(
  { db }: AppContext<unknown>,
  session: SessionCookie,
): Promise<void> {
  const { token, expires } = session;
  const cookieStore = await cookies();
  const previousToken = cookieStore.get(getSessionCookieName())?.value;
  if (previousToken && previousToken !== token) await deleteSession(db, previousToken);
  cookieStore.set(getSessionCookieName(), token, { ...(await getCookieOptions()), expires });
}

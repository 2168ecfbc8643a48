/**
 * CSRF check for state-changing requests. Browsers always send Sec-Fetch-Site or Origin, which
 * scripts cannot set. A request with neither comes from a non-browser client, and passes.
 */
export function isSameOrigin(headers: Headers, publicOrigin: string): boolean {
  const site = headers.get("sec-fetch-site");
  if (site !== null && site !== "same-origin" && site !== "none") return false;
  const origin = headers.get("origin");
  if (origin === null || origin === publicOrigin) return true;
  // A proxy may rewrite Host. X-Forwarded-Host is present only if TRUSTED_PROXIES is above 0.
  const hosts = [headers.get("host"), headers.get("x-forwarded-host")?.split(",")[0]];
  return URL.canParse(origin) && hosts.includes(new URL(origin).host);
}

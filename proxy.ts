import { NextResponse, type NextRequest } from "next/server";
import { STRIPE_CHECKOUT_ORIGIN } from "@/app/_server/checkout-redirect";
import { FEED_PAGE_PATH, FEED_TOKEN_COOKIE } from "@/app/_server/feed-token-cookie";

/** Allows only scripts that carry `nonce`, and only same-origin resources and form targets. */
function buildContentSecurityPolicy(nonce: string, pathname: string): string {
  // React's development build rebuilds stack traces with eval.
  const evalSource = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${evalSource}`,
    `style-src 'self' 'nonce-${nonce}'`,
    // The schedule's geometry and React Aria's components need style attributes.
    ...(/^\/staff(\/|$)/.test(pathname) ? ["style-src-attr 'unsafe-inline'"] : []),
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    // Browsers also apply this to the redirect that follows Pay.
    `form-action 'self' ${STRIPE_CHECKOUT_ORIGIN}`,
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

/** Sets headers and rejects malformed paths. Each page checks access for itself. */
export function proxy(request: NextRequest): NextResponse {
  const policy = buildContentSecurityPolicy(btoa(crypto.randomUUID()), request.nextUrl.pathname);
  const headers = new Headers(request.headers);
  // Next reads the nonce for its own scripts from this request header.
  headers.set("content-security-policy", policy);
  // Server components have no access to their path, which the sign-in redirect needs.
  headers.set("x-path", request.nextUrl.pathname + request.nextUrl.search);
  // Next responds 500 if it cannot decode a dynamic segment. No route matches `/not-found`.
  const response = isDecodable(request.nextUrl.pathname)
    ? NextResponse.next({ request: { headers } })
    : NextResponse.rewrite(new URL("/not-found", request.url), { request: { headers } });
  response.headers.set("content-security-policy", policy);
  // A page cannot set a cookie, and `response.cookies` would hide this one from the page too.
  if (request.cookies.has(FEED_TOKEN_COOKIE))
    response.headers.append(
      "set-cookie",
      `${FEED_TOKEN_COOKIE}=; Path=${FEED_PAGE_PATH}; Max-Age=0`,
    );
  return response;
}

// The proxy truncates a body at 10 MB, so API requests pass through it only if their path has a `%`.
export const config = { matcher: ["/((?!api/|_next/static/).*)", "/api/(.*%.*)"] };

import { NextRequest } from "next/server";
import { expect, test } from "vitest";
import { FEED_PAGE_PATH, FEED_TOKEN_COOKIE } from "@/app/_server/feed-token-cookie";
import { proxy } from "@/proxy";

test("the feed page receives the token cookie, and its response expires the cookie", () => {
  const url = `http://localhost${FEED_PAGE_PATH}?done=created`;
  const cookie = `${FEED_TOKEN_COOKIE}=secret`;
  const { headers } = proxy(new NextRequest(url, { headers: { cookie } }));
  expect(headers.get("x-middleware-request-cookie")).toBe(cookie);
  // Next merges this header into the page's `cookies()`.
  expect(headers.get("x-middleware-set-cookie")).toBeNull();
  expect(headers.getSetCookie()).toEqual([
    `${FEED_TOKEN_COOKIE}=; Path=${FEED_PAGE_PATH}; Max-Age=0`,
  ]);
  expect(proxy(new NextRequest(url)).headers.getSetCookie()).toEqual([]);
});

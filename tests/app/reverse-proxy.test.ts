import { randomUUID } from "node:crypto";
import { describe, expect } from "vitest";
import { checkProxy } from "@/lib/features/settings/status/check-proxy";
import { getClientAddresses } from "@/lib/platform/auth/client-address";
import { MAIL_FROM, test } from "../support/fixtures";
import { createHttpClient } from "../support/http-client";
import { startServer } from "../support/server";

const PUBLIC_HOST = "book.clinic.example";
const FORWARDED_HEADERS = { "x-forwarded-host": PUBLIC_HOST, "x-forwarded-proto": "https" };

test.for([
  ["203.0.113.9,10.0.0.1", 0, "10.0.0.1"],
  ["made up, 203.0.113.9,10.0.0.1", 1, "203.0.113.9"],
  ["made up, 203.0.113.9, 10.0.0.2,10.0.0.1", 2, "203.0.113.9"],
  ["203.0.113.9", 1, "203.0.113.9"],
  ["203.0.113.9:51234,10.0.0.1", 1, "203.0.113.9"],
  ["::ffff:203.0.113.9", 0, "203.0.113.9"],
  ["2001:DB8:0:07:1:2:3:4", 0, "2001:db8:0:7::/64"],
  ["[2001:db8::7:1:2:3:5]:443", 0, "2001:db8:0:7::/64"],
  ["::1", 0, "0:0:0:0::/64"],
] as const)("the client of %s behind %i proxies is %s", ([header, proxies, client]) => {
  const headers = new Headers({ "x-forwarded-for": header });
  expect(getClientAddresses(headers, proxies).verified).toBe(client);
});

test("the status page names the TRUSTED_PROXIES that a request needs", () => {
  const headers = new Headers({ "x-forwarded-for": "203.0.113.9,10.0.0.1" });
  expect(checkProxy(headers, 0)).toEqual({
    ok: false,
    text: expect.stringContaining("TRUSTED_PROXIES=1"),
  });
  expect(checkProxy(headers, 1)).toEqual({
    ok: true,
    text: expect.stringContaining("203.0.113.9"),
  });
});

describe.for([0, 1])("with TRUSTED_PROXIES=%i", (proxies) => {
  const isTrusted = proxies > 0;

  test("forwarded host and protocol count only if trusted, and never make a link", async ({
    database,
    db,
    smtp,
    onTestFinished,
  }) => {
    const env = { TRUSTED_PROXIES: String(proxies), SMTP_URL: smtp.url, MAIL_FROM };
    const site = await startServer({ databaseUrl: database.url, env });
    onTestFinished(async () => void (await site.kill()));
    const { post } = createHttpClient(site.url);
    const ask = (headers, email = `${randomUUID()}@example.com`) =>
      post("/api/sign-in", { email }, { ...FORWARDED_HEADERS, ...headers });

    const email = "robin@example.com";
    await ask({ "x-forwarded-for": "198.51.100.1, 203.0.113.9" }, email);
    const { text } = smtp.messages.at(-1)!;
    expect(text).toContain(`${site.url}/sign-in/code?`);
    const code = /code is (\d{8})/i.exec(text!)![1];
    const cookie = (await post("/api/sign-in/code", { email, code }, FORWARDED_HEADERS)).headers;
    expect(/session-token.*Secure/.test(cookie.get("set-cookie")!)).toBe(isTrusted);

    expect((await ask({ origin: `https://${PUBLIC_HOST}` })).status).toBe(isTrusted ? 200 : 403);
    expect((await ask({ origin: "https://elsewhere.example" })).status).toBe(403);

    await db.rateLimit.updateMany({ data: { count: 60 } });
    expect((await ask({ "x-forwarded-for": "198.51.100.2, 203.0.113.9" })).status).toBe(429);
    expect((await ask({ "x-forwarded-for": "203.0.113.10" })).status).toBe(200);
  });
});

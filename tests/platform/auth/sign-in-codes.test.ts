import { createHash, randomUUID } from "node:crypto";
import { describe, expect } from "vitest";
import { getClientAddresses } from "@/lib/platform/auth/client-address";
import { deleteSession, REPLAY_WINDOW_MS } from "@/lib/platform/auth/session-token";
import { claimOwnership, issueOwnerLink } from "@/lib/platform/auth/sign-in/first-owner";
import {
  issueSignInCode,
  MAX_ACTIVE_CODES,
  MAX_CODE_ATTEMPTS,
  redeemSignInCode,
} from "@/lib/platform/auth/sign-in/sign-in-codes";
import {
  CLIENT_RATE_LIMITS,
  consumeClientLimit,
  MAX_CODES_PER_DAY,
  UNTRUSTED_PROXY_FACTOR,
} from "@/lib/platform/auth/sign-in/sign-in-limits";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { test as base } from "@/tests/support/fixtures";
import { TEST_AUTH_SECRET as secret } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";

const email = "owner@example.com";
const SESSION = { token: expect.any(String), expires: expect.any(Date) };

/** A success's data, or a failure's error code. */
const unwrapResult = (result) => (result.ok ? result.data : result.error.code);

const test = base
  .extend("getContext", ({ db, clock }) => (forwardedFor = "203.0.113.9") => ({
    db,
    secret,
    now: clock.now(),
    client: getClientAddresses(new Headers({ "x-forwarded-for": forwardedFor }), 0),
  }))
  .extend(
    "issueCode",
    ({ getContext }) =>
      (request = {}) =>
        issueSignInCode(getContext(), { email, ...request }).then(unwrapResult),
  )
  .extend(
    "redeemCode",
    ({ getContext }) =>
      (type, value, request = {}) =>
        redeemSignInCode(getContext(), { email, credential: { type, value }, ...request }).then(
          unwrapResult,
        ),
  );

describe("a repeated request", () => {
  test.runIf(isPostgresServer)(
    "for a code issues one code and consumes one unit of each limit",
    async ({ issueCode, db }) => {
      const nonce = randomUUID();
      const results = await Promise.all([1, 2, 3].map(() => issueCode({ nonce })));
      expect(results.map(({ status }) => status).sort()).toEqual([
        "duplicate",
        "duplicate",
        "issued",
      ]);
      expect(await db.verificationToken.count()).toBe(1);
      expect(await db.rateLimit.findMany()).toMatchObject([{ count: 1 }, { count: 1 }]);
    },
  );

  test("for a code issues another if delivery failed", async ({ issueCode, db }) => {
    const nonce = randomUUID();
    await issueCode({ nonce });
    await db.verificationToken.updateMany({ data: { delivery: "failed" } });
    expect((await issueCode({ nonce })).status).toBe("issued");
  });

  test.for([
    ["code", "code"],
    ["link", "linkToken"],
  ])(
    "to redeem a %s returns the same session",
    async ([type, field], { issueCode, redeemCode, db }) => {
      const value = (await issueCode()).credentials[field];
      const nonce = randomUUID();
      const sessions = await Promise.all([1, 2, 3].map(() => redeemCode(type, value, { nonce })));
      expect(sessions[0]).toEqual(SESSION);
      expect(sessions).toEqual([sessions[0], sessions[0], sessions[0]]);
      expect(await redeemCode(type, value, { nonce: randomUUID() })).toBe(
        type === "code" ? "BAD_REQUEST" : "LINK_STALE",
      );
      expect(await redeemCode(type, value)).toBe(type === "code" ? "BAD_REQUEST" : "LINK_STALE");
      expect(await db.session.count()).toBe(1);
    },
  );

  test("is rejected after the replay window, and after signing out", async ({
    issueCode,
    redeemCode,
    clock,
    db,
  }) => {
    const nonce = randomUUID();
    const { code } = (await issueCode()).credentials;
    const { token } = await redeemCode("code", code, { nonce });
    clock.advance(REPLAY_WINDOW_MS);
    expect(await redeemCode("code", code, { nonce })).toBe("BAD_REQUEST");
    clock.advance(-REPLAY_WINDOW_MS);
    await deleteSession(db, token);
    expect(await redeemCode("code", code, { nonce })).toBe("BAD_REQUEST");
    expect(await db.session.count()).toBe(0);
  });

  test("to become the first owner returns the same session", async ({ db }) => {
    const link = await issueOwnerLink(db, { url: "http://localhost", secret });
    const token = new URL(link).searchParams.get("token");
    const claimLink = (nonce) =>
      claimOwnership({ db, now: Date.now() }, { token, secret, email, nonce }).then(unwrapResult);
    const nonce = randomUUID();
    const sessions = await Promise.all([claimLink(nonce), claimLink(nonce)]);
    expect(sessions).toEqual([SESSION, sessions[0]]);
    expect(await claimLink(randomUUID())).toBe("LINK_STALE");
    expect(await db.session.count()).toBe(1);
  });
});

describe("lockout", () => {
  test("a link works after the tries and the client's limits are exhausted", async ({
    issueCode,
    redeemCode,
    db,
  }) => {
    const { code, linkToken } = (await issueCode()).credentials;
    for (let count = 1; count < MAX_ACTIVE_CODES; count++) await issueCode();
    expect(await issueCode()).toBe("RATE_LIMITED");
    for (let count = 0; count < MAX_CODE_ATTEMPTS; count++) await redeemCode("code", "incorrect");
    expect(await redeemCode("code", code)).toBe("BAD_REQUEST");
    await db.rateLimit.updateMany({ data: { count: 10_000 } });
    expect(await redeemCode("code", code)).toBe("RATE_LIMITED");
    expect(await redeemCode("link", linkToken)).toEqual(SESSION);
  });

  test("whenever an address is rate limited, its newest link is valid", async ({
    issueCode,
    redeemCode,
    clock,
    db,
  }) => {
    const issued = [];
    // The intervals are irregular, and pass the daily limit within the first two hours.
    for (let step = 0; step < 80; step++) {
      clock.advance(((step * step) % 7) * MINUTE_MS);
      const result = await issueCode();
      if (result.status === "issued") issued.push(result);
      const newest = await db.verificationToken.findUnique({ where: { id: issued.at(-1).id } });
      expect(newest.expires.getTime()).toBeGreaterThan(clock.now());
    }
    expect(issued.filter(({ credentials }) => credentials.code)).toHaveLength(MAX_CODES_PER_DAY);
    expect(await db.verificationToken.count({ where: { tries: 0 } })).toBe(MAX_CODES_PER_DAY);
    expect(issued.at(-1).credentials.code).toBeNull();
    expect(await redeemCode("link", issued.at(-1).credentials.linkToken)).toEqual(SESSION);
    expect((await issueCode()).credentials.code).toMatch(/^\d{8}$/);
  });

  test("staff are issued a code when their network's limit is exhausted", async ({
    issueCode,
    db,
  }) => {
    await createTestUser(db, { email, role: "owner" });
    await issueCode({ email: "first@example.com" });
    await db.rateLimit.updateMany({ data: { count: CLIENT_RATE_LIMITS.codes } });
    expect(await issueCode({ email: "second@example.com" })).toBe("RATE_LIMITED");
    expect(await issueCode()).toMatchObject({ status: "issued", isClientLimited: true });
  });
});

test("a link is valid only for its address and lifetime", async ({
  issueCode,
  redeemCode,
  clock,
  db,
}) => {
  const { code, linkToken } = (await issueCode()).credentials;
  expect(await redeemCode("link", linkToken, { email: "other@example.com" })).toBe("LINK_STALE");
  expect(await redeemCode("link", code)).toBe("LINK_STALE");
  expect(JSON.stringify(await db.verificationToken.findMany())).not.toContain(linkToken);
  clock.advance(15 * MINUTE_MS);
  expect(await redeemCode("link", linkToken)).toBe("LINK_STALE");
  expect(await db.user.count()).toBe(0);
});

test("signing in invalidates the address's other codes and links", async ({
  issueCode,
  redeemCode,
}) => {
  const [first, second] = [(await issueCode()).credentials, (await issueCode()).credentials];
  expect(await redeemCode("code", first.code)).toEqual(SESSION);
  expect(await redeemCode("code", second.code)).toBe("BAD_REQUEST");
  expect(await redeemCode("link", first.linkToken)).toBe("LINK_STALE");
});

test("a code that version 0.1.0 stored is valid", async ({ redeemCode, clock, db }) => {
  const token = createHash("sha256").update(`12345678${secret}`).digest("hex");
  const expires = new Date(clock.now() + MINUTE_MS);
  await db.verificationToken.create({ data: { id: email, identifier: email, token, expires } });
  expect(await redeemCode("code", "12345678")).toEqual(SESSION);
});

describe("with TRUSTED_PROXIES=0", () => {
  test("clients of a private proxy have separate limits and a shared maximum", async ({
    getContext,
    db,
  }) => {
    const consume = (client) => consumeClientLimit(getContext(`${client},10.0.0.1`), "codes");
    await consume("203.0.113.1");
    await db.rateLimit.updateMany({ data: { count: CLIENT_RATE_LIMITS.codes } });
    expect([await consume("203.0.113.1"), await consume("203.0.113.2")]).toEqual([false, true]);
    await db.rateLimit.updateMany({
      data: { count: CLIENT_RATE_LIMITS.codes * UNTRUSTED_PROXY_FACTOR },
    });
    expect(await consume("203.0.113.3")).toBe(false);
  });

  test("a public peer's X-Forwarded-For is ignored", async ({ getContext, db }) => {
    const consume = (client) => consumeClientLimit(getContext(`${client},198.51.100.1`), "codes");
    await consume("203.0.113.1");
    await db.rateLimit.updateMany({ data: { count: CLIENT_RATE_LIMITS.codes } });
    expect(await consume("203.0.113.2")).toBe(false);
  });
});

test("failed deliveries do not lock an address out after an SMTP outage", async ({
  issueCode,
  redeemCode,
  db,
}) => {
  for (let count = 0; count <= MAX_CODES_PER_DAY; count++) {
    expect((await issueCode()).status).toBe("issued");
    await db.verificationToken.updateMany({ data: { delivery: "failed" } });
  }
  const { code, linkToken } = (await issueCode()).credentials;
  expect(code).toBeNull();
  expect(await redeemCode("link", linkToken)).toEqual(SESSION);
});

test("failed deliveries to staff are bounded after the client limit", async ({
  issueCode,
  getContext,
  db,
}) => {
  await db.user.create({ data: { email, role: "owner" } });
  for (let count = 0; count < CLIENT_RATE_LIMITS.codes; count++)
    await consumeClientLimit(getContext(), "codes");
  for (let count = 0; count < MAX_ACTIVE_CODES; count++) await issueCode();
  await db.verificationToken.updateMany({ data: { delivery: "failed" } });
  expect(await issueCode()).toBe("RATE_LIMITED");
  expect(await db.verificationToken.count()).toBe(MAX_ACTIVE_CODES);
});

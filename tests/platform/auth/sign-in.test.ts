import { randomUUID } from "node:crypto";
import { describe, expect } from "vitest";
import { MAX_CODE_ATTEMPTS } from "@/lib/platform/auth/sign-in/sign-in-codes";
import { CHECKUP_INPUT } from "@/tests/features/booking/fixtures";
import { isPostgresServer } from "@/tests/support/database";
import { createHttpClient, SESSION_COOKIE } from "@/tests/support/http-client";
import { createTestUser } from "@/tests/support/sign-up";
import { createSiteTest, isClusterMode } from "@/tests/support/site-fixtures";
import { waitUntil } from "@/tests/support/wait-until";
import { createWorkingDayGenerator } from "@/tests/support/working-days";

const OWNER_EMAIL = "founder@example.com";
const createEmailAddress = () => `${randomUUID()}@example.com`;
const getIncorrectCode = (code) => (code === "00000000" ? "11111111" : "00000000");
const fetchSessionUser = async (client) => (await client.request("/api/auth/session")).json?.user;

const test = createSiteTest({ OWNER_EMAIL })
  /** Requests a code, and extracts it from the email. */
  .extend("requestCode", async ({ visitor, smtp, db }) => {
    await db.rateLimit.deleteMany();
    return async (email = createEmailAddress(), next = "/") => {
      expect((await visitor.post("/api/sign-in", { email, next })).status).toBe(200);
      const mail = smtp.messages.findLast(({ recipients }) => recipients.includes(email));
      const link = new URL(/http\S+/.exec(mail.text)[0]);
      return { email, code: /Your code is (\d{8})/.exec(mail.text)[1], link };
    };
  })
  .extend(
    "redeemCode",
    ({ visitor }) =>
      ({ email, code }, client = visitor) =>
        client.post("/api/sign-in/code", { email, code }),
  );

test("a typed code signs in a new customer, who then gives a name", async ({
  requestCode,
  visitor,
}) => {
  const { email, code } = await requestCode();
  const typed = { email: ` ${email.toUpperCase()} `, code: `${code.slice(0, 4)} ${code.slice(4)}` };
  const signedIn = await visitor.submit("/api/sign-in/code", { ...typed, next: "/appointments" });
  expect(signedIn).toMatchObject({ status: 303, location: "/welcome?next=%2Fappointments" });
  expect(signedIn.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/i);
  expect((await visitor.request("/api/runtime")).json.error.code).toBe("PROFILE_UNFINISHED");

  await visitor.post("/api/profile", { name: "Robin Hale", phone: "617-555-0142" });
  expect(await fetchSessionUser(visitor)).toMatchObject({
    email,
    name: "Robin Hale",
    role: "customer",
  });
});

test("a scanner that opens the link first gets no session, and does not consume the token", async ({
  requestCode,
  visitor,
  site,
}) => {
  const { email, code, link } = await requestCode(createEmailAddress(), "/appointments?from=mail");
  const scanner = createHttpClient(site.url);
  expect(link.origin).toBe(site.url);
  const { text } = await scanner.open(link.pathname + link.search);
  expect(text).toContain(`value="${link.searchParams.get("token")}"`);
  const callback = `/api/auth/callback/email?${new URLSearchParams({ email, token: code })}`;
  expect((await scanner.open(callback)).status).toBe(404);
  expect(scanner.cookies.has(SESSION_COOKIE)).toBe(false);

  const { location } = await visitor.submit(
    "/api/sign-in/code",
    Object.fromEntries(link.searchParams),
  );
  expect(location).toBe("/welcome?next=%2Fappointments%3Ffrom%3Dmail");
  expect(await fetchSessionUser(visitor)).toMatchObject({ email });
});

test("a known and an unknown address get the same response", async ({ visitor, db }) => {
  const getResponse = async (email) => {
    const { status, text, headers } = await visitor.post("/api/sign-in", { email });
    return { status, text, headers: [...headers.keys()] };
  };
  const unknown = createEmailAddress();
  await getResponse(createEmailAddress());
  expect(await getResponse(unknown)).toEqual(await getResponse((await createTestUser(db)).email));
  expect(await db.user.count({ where: { email: unknown } })).toBe(0);
});

describe("a code", () => {
  test("works once, even when it is sent twice at once", async ({
    requestCode,
    redeemCode,
    site,
  }) => {
    const issued = await requestCode();
    const responses = await Promise.all([
      redeemCode(issued),
      redeemCode(issued, createHttpClient(site.url)),
    ]);
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 400]);
  });

  test("works only for its own address, also after the next", async ({
    requestCode,
    redeemCode,
    visitor,
  }) => {
    const [first, other] = [await requestCode(), await requestCode()];
    expect((await redeemCode({ ...first, email: other.email })).status).toBe(400);
    expect(await fetchSessionUser(visitor)).toBeUndefined();
    await requestCode(first.email);
    expect((await redeemCode(first)).status).toBe(200);
  });

  test("is stored as a hash, and expires", async ({ requestCode, redeemCode, db }) => {
    const issued = await requestCode();
    const where = { identifier: issued.email };
    const [stored] = await db.verificationToken.updateManyAndReturn({
      where,
      data: { expires: new Date(0) },
    });
    expect(stored.token).not.toContain(issued.code);
    expect((await redeemCode(issued)).status).toBe(400);
  });

  test.for([
    [MAX_CODE_ATTEMPTS - 1, 200],
    [MAX_CODE_ATTEMPTS, 400],
  ])(
    "after %i failed attempts gets a %i",
    async ([failureCount, status], { requestCode, redeemCode }) => {
      const issued = await requestCode();
      const wrong = { ...issued, code: getIncorrectCode(issued.code) };
      for (let attempt = 0; attempt < failureCount; attempt++) await redeemCode(wrong);
      expect((await redeemCode(issued)).status).toBe(status);
    },
  );

  test.runIf(isPostgresServer)(
    "counts concurrent failed attempts",
    async ({ requestCode, redeemCode, db }) => {
      const issued = await requestCode();
      const wrong = { ...issued, code: getIncorrectCode(issued.code) };
      await Promise.all(Array.from({ length: 20 }, () => redeemCode(wrong)));
      const stored = await db.verificationToken.findFirst({ where: { identifier: issued.email } });
      expect(stored.tries).toBe(MAX_CODE_ATTEMPTS);
      expect((await redeemCode(issued)).status).toBe(400);
    },
  );
});

describe("rate limits", () => {
  test("an address is sent five codes, however fast they are asked for", async ({
    requestCode,
    visitor,
    smtp,
  }) => {
    const { email } = await requestCode();
    const more = Array.from({ length: 7 }, () => visitor.post("/api/sign-in", { email }));
    expect((await Promise.all(more)).filter(({ status }) => status === 429)).toHaveLength(3);
    expect(smtp.messages.filter(({ recipients }) => recipients.includes(email))).toHaveLength(5);
  });

  test("a client that claims another address is still limited", async ({
    requestCode,
    visitor,
    db,
  }) => {
    const issued = await requestCode();
    const first = { "x-forwarded-for": "203.0.113.8" };
    await visitor.post("/api/sign-in", { email: createEmailAddress() }, first);
    await visitor.post(
      "/api/sign-in/code",
      { ...issued, code: getIncorrectCode(issued.code) },
      first,
    );
    // The cluster's load balancer overwrites the header, so there the client's own limit applies.
    const where = { key: { contains: isClusterMode ? "by-client" : "by-proxy" } };
    await db.rateLimit.updateMany({ where, data: { count: 10_000 } });

    const claimed = { "x-forwarded-for": "203.0.113.9" };
    expect(
      (await visitor.post("/api/sign-in", { email: createEmailAddress() }, claimed)).status,
    ).toBe(429);
    expect((await visitor.post("/api/sign-in/code", issued, claimed)).status).toBe(429);
    await db.rateLimit.updateMany({ where, data: { resetsAt: new Date(0) } });
    expect((await visitor.post("/api/sign-in/code", issued, claimed)).status).toBe(200);
  });
});

test("a double click on each button sends one email and signs in", async ({
  site,
  visitor,
  smtp,
}) => {
  const email = createEmailAddress();
  /** The first response goes to another client, because a browser discards it. */
  const submitTwice = async (pagePath, action, fields) => {
    const nonce = /name="nonce" value="([^"]+)"/.exec((await visitor.open(pagePath)).text)[1];
    const clients = [createHttpClient(site.url), visitor];
    const responses = await Promise.all(
      clients.map((client) => client.submit(action, { ...fields, nonce })),
    );
    expect(responses[0].location).toBe(responses[1].location);
    return responses[1].location;
  };
  const codePath = await submitTwice("/sign-in", "/api/sign-in", { email });
  const emails = smtp.messages.filter(({ recipients }) => recipients.includes(email));
  expect(emails).toHaveLength(1);
  const code = /Your code is (\d{8})/.exec(emails[0].text)[1];
  expect(await submitTwice(codePath, "/api/sign-in/code", { email, code })).toMatch(/^\/welcome/);
  expect(await fetchSessionUser(visitor)).toMatchObject({ email });
});

test("a cookie whose session was deleted does not fail signing in or out", async ({
  requestCode,
  redeemCode,
  signIn,
  db,
}) => {
  const [client, other] = [await signIn(), await signIn()];
  await db.session.deleteMany({ where: { userId: { in: [client.user.id, other.user.id] } } });
  const { email } = await createTestUser(db);
  expect((await redeemCode(await requestCode(email), client)).status).toBe(200);
  expect(await fetchSessionUser(client)).toMatchObject({ email });
  expect(await other.submit("/api/sign-out")).toMatchObject({ status: 303, location: "/" });
});

test("an invalid form redirects to its page with the submitted values", async ({ visitor }) => {
  const { location } = await visitor.submit("/api/sign-in", { email: "robin@" }, "/sign-in");
  expect(location).toMatch(/^\/sign-in\?form=[\w-]+$/);
  expect((await visitor.open(location)).text).toContain('value="robin@"');
});

test.for([
  "https://elsewhere.example",
  "//elsewhere.example",
  "/\\elsewhere.example",
  "/.//elsewhere.example",
  "/\t/elsewhere.example",
  "javascript:alert(1)",
])("a redirect to %j becomes the home page", async (next, { signIn }) => {
  const client = await signIn();
  const profile = { name: "Jordan Lee", phone: "617-555-0142", next };
  expect((await client.submit("/api/profile", profile)).location).toBe("/");
  expect((await client.open(`/welcome?${new URLSearchParams({ next })}`)).location).toBe("/");
});

test("scripts are never shown the session's token", async ({ signIn }) => {
  const client = await signIn();
  const token = client.cookies.get(SESSION_COOKIE);
  expect(await fetchSessionUser(client)).toMatchObject({ id: client.user.id });
  for (const path of ["/api/auth/session", "/api/runtime", "/step"]) {
    expect((await client.request(path)).text).not.toContain(token);
  }
});

test("signing out ends the session, not only its cookie", async ({ signIn }) => {
  const client = await signIn();
  const token = client.cookies.get(SESSION_COOKIE);
  expect(await client.submit("/api/sign-out")).toMatchObject({ status: 303, location: "/" });
  expect(client.cookies.has(SESSION_COOKIE)).toBe(false);
  client.cookies.set(SESSION_COOKIE, token);
  expect((await client.request("/api/runtime")).status).toBe(401);
});

test("signing in as someone else leaves nothing of the first user", async ({
  requestCode,
  redeemCode,
  signIn,
  db,
}) => {
  const client = await signIn();
  await client.invoke("book");
  const { email } = await createTestUser(db);
  await redeemCode(await requestCode(email), client);
  expect(await fetchSessionUser(client)).toMatchObject({ email });
  expect(await client.current()).toMatchObject({ status: "completed", data: null });
  expect(await db.session.count({ where: { userId: client.user.id } })).toBe(0);
});

test("OWNER_EMAIL becomes the owner once it is verified", async ({
  requestCode,
  redeemCode,
  visitor,
  db,
}) => {
  const issued = await requestCode(OWNER_EMAIL);
  expect(await db.user.count({ where: { role: "owner" } })).toBe(0);
  await redeemCode(issued);
  expect(await fetchSessionUser(visitor)).toMatchObject({ email: OWNER_EMAIL, role: "owner" });
});

test("logs are JSON with a request id, and hold nothing personal", async ({
  requestCode,
  redeemCode,
  visitor,
  site,
}) => {
  const from = site.logs().length;
  const issued = await requestCode();
  await visitor.open(issued.link.pathname + issued.link.search);
  await redeemCode(issued);
  await visitor.post("/api/profile", { name: "Quentin Marlowe", phone: "617-555-0177" });
  const booking = { ...CHECKUP_INPUT, date: createWorkingDayGenerator()(), notes: "toothache" };
  const { requestId } = await visitor.confirm(await visitor.invoke("book", booking));

  await waitUntil("the last line", () => site.logs().some((line) => line.includes(requestId)));
  const lines = site.logs().slice(from);
  expect(lines.map((line) => JSON.parse(line)).filter((entry) => !entry.requestId)).toEqual([]);
  const token = visitor.cookies.get(SESSION_COOKIE);
  for (const secret of [issued.email.split("@")[0], issued.code, token, "Marlowe", "toothache"]) {
    expect(lines.join()).not.toContain(secret);
  }
});

// Last, because the mail server is shared.
test("a mail server that is down is reported, not hidden", async ({ visitor, smtp, site }) => {
  await smtp.stop();
  const email = createEmailAddress();
  expect(await visitor.post("/api/sign-in", { email })).toMatchObject({
    status: 503,
    json: { error: { code: "MAIL_UNAVAILABLE" } },
  });
  const form = { email, nonce: randomUUID() };
  const responses = await Promise.all([1, 2].map(() => visitor.post("/api/sign-in", form)));
  expect(responses.map(({ status }) => status)).toEqual([503, 503]);
  expect(site.logs().join()).not.toContain(email);
});

// Discovers routes and pages from the file system, so new ones are covered automatically.
import { describe, expect } from "vitest";
import { generateAccountIdentifiers } from "@/lib/features/billing/accounts/account-identifiers";
import { createBillLinkSession } from "@/lib/platform/auth/session-token";
import { findPages, findRoutes } from "../support/find-routes";
import { createHttpClient, SESSION_COOKIE } from "../support/http-client";
import { createTestUser } from "../support/sign-up";
import { createSiteTest } from "../support/site-fixtures";

/** `billLink` is the session of a bill link, for an account whose email is an owner's login. */
const test = createSiteTest().extend("billLink", { scope: "file" }, async ({ site, db }) => {
  const { email } = await createTestUser(db, USERS.owner);
  const number = "00554321";
  const account = await db.account.create({
    data: {
      number,
      ...generateAccountIdentifiers(number),
      firstName: "Robin",
      lastName: "Vale",
      email,
    },
  });
  const client = createHttpClient(site.url);
  client.cookies.set(
    SESSION_COOKIE,
    (await createBillLinkSession(db, account, "bill_link_zip", Date.now())).token,
  );
  return client;
});

const endpoints = [...(await findRoutes()), ...(await findPages())].map((endpoint) => ({
  ...endpoint,
  url: endpoint.pattern.replace(/\[[^/]+\]/g, "x"),
}));

const USERS = {
  unfinished: { name: null },
  customer: { role: "customer" },
  provider: { role: "provider" },
  support: { role: "support" },
  owner: { role: "owner" },
};

const ALLOWED_USERS = {
  public: ["visitor", "billLink", "unfinished", "customer", "provider", "support", "owner"],
  demo: [],
  credential: [],
  signed_in: ["unfinished", "customer", "provider", "support", "owner"],
  customer: ["customer", "provider", "support", "owner"],
  billing: ["billLink", "customer", "provider", "support", "owner"],
  provider: ["provider", "support", "owner"],
  staff: ["support", "owner"],
  owner: ["owner"],
};

/** A placeholder id also gives 404, so 404 counts as a denial only for `demo` access. */
function isAccessDenied({ status, location }, { access, isPage }) {
  if (isPage && /^\/(sign-in|welcome)\?/.test(location)) return true;
  return access === "demo" ? status === 404 : [401, 403].includes(status);
}

test("every route and page declares who may use it", () => {
  expect(endpoints.map(({ url }) => url)).toEqual(expect.arrayContaining(["/", "/api/health"]));
  expect(endpoints.filter(({ access }) => !(access in ALLOWED_USERS))).toEqual([]);
});

test("a bill link's session reaches only the routes that opt in", () => {
  const urls = endpoints.filter(({ access }) => access === "billing").map(({ url }) => url);
  const billingPattern =
    /^\/(billing|checks|step|tools|api\/(billing|payments|runtime))(?!\/(chat|claim))/;
  expect(urls).toContain("/billing");
  expect(urls.filter((url) => !billingPattern.test(url))).toEqual([]);
});

test("a provider reaches no staff route but their own schedule and its updates", () => {
  const urls = endpoints
    .filter(
      ({ url, access }) =>
        access === "provider" ||
        (/^(\/api)?\/staff/.test(url) && ALLOWED_USERS[access].includes("provider")),
    )
    .map(({ url }) => url);
  expect(urls.sort()).toEqual([
    "/api/staff/live",
    "/api/staff/my-schedule/feed",
    "/staff",
    "/staff/my-schedule",
    "/staff/my-schedule/feed",
  ]);
});

test("a provider lands on their schedule, which has no search or inbox", async ({ signIn }) => {
  const client = await signIn(USERS.provider);
  for (const path of ["/welcome", "/staff"])
    expect((await client.open(path)).location).toBe("/staff/my-schedule");
  const { status, text } = await client.open("/staff/my-schedule");
  expect(status).toBe(200);
  expect(text).not.toMatch(/\/staff\/(inbox|search|accounts)/);
});

const clientsByUserType = new Map();

describe.for(endpoints)("$method $url", (endpoint) => {
  const { method, url, access } = endpoint;

  /** Endpoints share one session for each `userType`, except the endpoint that ends it. */
  function getClient(signIn, userType) {
    const createClient = () => signIn(USERS[userType]);
    if (url === "/api/sign-out") return createClient();
    return clientsByUserType.getOrInsertComputed(userType, createClient);
  }

  if (access !== "public") {
    test(`allows only ${access} access`, async ({ visitor, billLink, signIn }) => {
      const allowed = [];
      for (const userType of ALLOWED_USERS.public) {
        const client = { visitor, billLink }[userType] ?? (await getClient(signIn, userType));
        const response = await client.request(url, { method });
        expect(response.status).toBeLessThan(500);
        if (!isAccessDenied(response, endpoint)) allowed.push(userType);
      }
      expect(allowed).toEqual(ALLOWED_USERS[access]);
    });
  }

  if (!["GET", "HEAD"].includes(method)) {
    test("rejects a cross-origin request", async ({ signIn }) => {
      const headers = { origin: "https://elsewhere.example" };
      const response = await (await getClient(signIn, "owner")).request(url, { method, headers });
      expect(response).toMatchObject({ status: 403, json: { error: { code: "CROSS_ORIGIN" } } });
    });
  }

  test("has the security headers, and is not cached", async ({ signIn }) => {
    const { headers } = await (await getClient(signIn, "owner")).request(url, { method });
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-security-policy": expect.stringMatching(
        /default-src 'none'.*frame-ancestors 'none'/,
      ),
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "cache-control": expect.stringContaining("no-store"),
    });
  });
});

test("a signed-out request is a 401, as is an expired session", async ({ visitor, signIn, db }) => {
  expect((await visitor.request("/api/runtime")).status).toBe(401);
  const client = await signIn();
  await db.session.updateMany({
    where: { userId: client.user.id },
    data: { expires: new Date(0) },
  });
  expect((await client.request("/api/runtime")).status).toBe(401);
});

test("a page queries the session once", async ({ signIn, proxy }) => {
  const client = await signIn();
  const statements = await proxy.recordStatements(() => client.open("/"));
  expect(statements.filter((sql) => sql.includes('"Session"'))).toHaveLength(1);
});

test("a page's scripts carry a nonce that is never used again", async ({ visitor }) => {
  const getNonce = ({ headers }) => /'nonce-(.+?)'/.exec(headers.get("content-security-policy"))[1];
  const page = await visitor.open("/");
  const scripts = page.text.match(/<script[^>]*>/g);
  expect(scripts.filter((tag) => !tag.includes(`nonce="${getNonce(page)}"`))).toEqual([]);
  expect(getNonce(await visitor.open("/"))).not.toBe(getNonce(page));
});

test.for([
  ["/checks/CASE-NONE", 404, "Page not found"],
  ["/checks/%ff", 404, "Page not found"],
  ["/api/appointments/%ff/calendar", 404, "Page not found"],
  ["/staff", 403, "Your role doesn"],
])(
  "%s responds %i with a page that needs no JavaScript",
  async ([path, status, text], { signIn }) => {
    const client = await signIn();
    // In parallel with a page that exists, which must keep its own status.
    const [response, homePage] = await Promise.all([client.open(path), client.open("/")]);
    expect([response.status, homePage.status]).toEqual([status, 200]);
    expect(/<main.*<\/main>/s.exec(response.text)?.[0]).toContain(text);
  },
);

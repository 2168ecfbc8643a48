import { expect } from "vitest";
import { issueOwnerLink } from "@/lib/platform/auth/sign-in/first-owner";
import { isPostgresServer } from "@/tests/support/database";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";
import { createSiteTest } from "@/tests/support/site-fixtures";
import { waitUntil } from "@/tests/support/wait-until";

const test = createSiteTest({ SMTP_URL: "" })
  .extend("issueToken", async ({ db, site }) => {
    await db.user.deleteMany();
    return async () => {
      const link = await issueOwnerLink(db, { url: site.url, secret: TEST_AUTH_SECRET });
      return link && new URL(link).searchParams.get("token");
    };
  })
  .extend("claimLink", ({ visitor }) => async (token, email = "founder@example.com") => {
    return (await visitor.post("/api/first-owner", { token, email })).status;
  });

test.runIf(isPostgresServer)(
  "concurrent uses of the link create one owner",
  async ({ issueToken, claimLink, visitor, db }) => {
    const token = await issueToken();
    expect((await visitor.open(`/first-owner?token=${token}`)).status).toBe(200);
    const statuses = await Promise.all([claimLink(token), claimLink(token, "rival@example.com")]);
    expect(statuses.sort()).toEqual([200, 403]);
    expect(await db.user.findMany()).toMatchObject([{ role: "owner" }]);
    expect((await visitor.request("/api/auth/session")).json.user.role).toBe("owner");
    expect(await issueToken()).toBeNull();
  },
);

test("an invalid, replaced or expired link creates no user", async ({
  issueToken,
  claimLink,
  db,
}) => {
  const replaced = await issueToken();
  const expired = await issueToken();
  expect([await claimLink(""), await claimLink("made-up"), await claimLink(replaced)]).toEqual([
    403, 403, 403,
  ]);
  await db.verificationToken.updateMany({ data: { expires: new Date(0) } });
  expect(await claimLink(expired)).toBe(403);
  expect(await db.user.count()).toBe(0);
});

test("a link is invalid once there is an owner", async ({ issueToken, claimLink, db }) => {
  const token = await issueToken();
  await createTestUser(db, { role: "owner" });
  expect(await claimLink(token)).toBe(403);
  expect(await db.user.count()).toBe(1);
});

test("with no mail, a link is printed for staff alone", async ({ visitor, site, db }) => {
  const [customer, support] = [
    await createTestUser(db),
    await createTestUser(db, { role: "support" }),
  ];
  const requestCode = async ({ email }) => (await visitor.post("/api/sign-in", { email })).text;
  expect(await requestCode(customer)).toBe(await requestCode(support));

  const listLinks = () => site.logs().filter((line) => line.includes("/sign-in/code?"));
  await waitUntil("a printed link", () => listLinks().length);
  const printed = listLinks().map((link) => Object.fromEntries(new URL(link).searchParams));
  expect(printed).toMatchObject([{ email: support.email }]);
  expect((await visitor.post("/api/sign-in/code", printed[0])).status).toBe(200);
});

test("with no mail, customers are given the phone number", async ({ visitor }) => {
  expect((await visitor.open("/sign-in")).text).toMatch(/open yet.*\(617\) 555-0100/s);
});

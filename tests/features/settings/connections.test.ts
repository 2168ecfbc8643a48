// One installation with no mail server or address in its environment, which is never restarted.
import { expect, onTestFinished } from "vitest";
import { findFreePort } from "@/tests/support/find-free-port";
import { createHttpClient } from "@/tests/support/http-client";
import { startSmtpServer } from "@/tests/support/smtp-server";
import { waitUntil } from "@/tests/support/wait-until";
import { OIDC_CLIENT, startFakeIssuer } from "./fake-issuer";
import { createOwnerTest, getInvalidField } from "./owner-site";

const PUBLIC_ORIGIN = "https://book.clinic.example";

const test = createOwnerTest({ SMTP_URL: "", DUEBOOK_URL_IS_DEFAULT: "true" })
  .extend("issuer", { scope: "file" }, async ({}, { onCleanup }) => {
    const issuer = await startFakeIssuer();
    onCleanup(issuer.stop);
    return issuer;
  })
  .extend("signInWithOidc", async ({ save, issuer, site }) => {
    await save("oidc", { label: "Acme", issuer: issuer.url, ...OIDC_CLIENT });
    return async (claims, client = createHttpClient(site.url)) => {
      const { location } = await client.open("/api/sign-in/oidc?next=/billing");
      const callbackUrl = issuer.approve(location, claims);
      const redirectPath = (await client.open(callbackUrl.pathname + callbackUrl.search)).location;
      return {
        callbackUrl,
        redirectPath,
        user: (await client.request("/api/auth/session")).json?.user,
      };
    };
  });

const buildSmtpFields = (port: number) => ({
  host: "127.0.0.1",
  port: String(port),
  from: "desk@clinic.example",
});

test("an unreachable mail server is not saved, and its password is not returned", async ({
  getVersion,
  owner,
  db,
}) => {
  const fields = {
    ...buildSmtpFields(await findFreePort()),
    version: await getVersion("mail"),
    username: "desk",
    secret: "hunter2",
  };
  const { location } = await owner.submit(
    "/api/staff/settings/mail",
    fields,
    "/staff/settings/mail",
  );
  expect((await owner.open(location)).text).toMatch(/ECONNREFUSED.*value="desk"/s);
  expect(Buffer.from(owner.cookies.get("duebook.form.0")!, "base64url").toString()).not.toContain(
    "hunter2",
  );
  expect(await db.connection.count()).toBe(0);
});

test("a saved mail server is used at once, and its password is never readable", async ({
  save,
  owner,
  visitor,
  smtp,
  db,
}) => {
  await save("mail", { ...buildSmtpFields(smtp.port), username: "desk", secret: "hunter2" });
  await visitor.post("/api/sign-in", { email: "robin@example.com" });
  expect(smtp.messages.map(({ recipients }) => recipients[0])).toEqual([
    owner.user.email,
    "robin@example.com",
  ]);
  const page = await owner.open("/staff/settings/mail");
  expect(
    JSON.stringify([page.text, await db.connection.findMany(), await db.domainEvent.findMany()]),
  ).not.toContain("hunter2");

  await save("mail", { ...buildSmtpFields(smtp.port), username: "desk" });
  expect(await db.connection.findFirst()).toMatchObject({ encryptedSecret: expect.any(String) });
  await save("mail", { ...buildSmtpFields(smtp.port), username: "another" });
  expect(await db.connection.findFirst()).toMatchObject({ encryptedSecret: null });
});

test("a saved secret is not sent to a new OAuth token URL", async ({ save, smtp, db }) => {
  const server = { ...buildSmtpFields(smtp.port), username: "desk" };
  const oauth = {
    oauthTokenUrl: `http://127.0.0.1:${await findFreePort()}/token`,
    oauthClientId: "app",
  };
  await save("mail", { ...server, secret: "hunter2" });
  expect(getInvalidField(await save("mail", { ...server, ...oauth, oauthClientId: "" }))).toBe(
    "oauthClientId",
  );
  expect(await db.connection.findFirst()).toMatchObject({ value: { oauthTokenUrl: "" } });
  await save("mail", { ...server, ...oauth });
  expect(await db.connection.findFirst()).toMatchObject({ value: oauth, encryptedSecret: null });
});

test("after an SMTP outage, the status page reports it, staff can sign in, and a retry delivers", async ({
  save,
  owner,
  visitor,
  site,
  db,
}) => {
  const first = await startSmtpServer();
  await save("mail", buildSmtpFields(first.port));
  const getStatusPage = async () => (await owner.open("/staff/status?test=all")).text;
  expect(await getStatusPage()).toMatch(/let Duebook in.*leads to this Duebook/s);
  await first.stop();

  await save("invite", { email: "sam@example.com", role: "support" });
  const job = await waitUntil("a failure", () =>
    db.job.findFirst({ where: { lastError: { not: null } } }),
  );
  expect(await getStatusPage()).toMatch(/Not working.*to sam@example.com/s);
  await visitor.post("/api/sign-in", { email: owner.user.email });
  await waitUntil("a printed link", () =>
    site.logs().some((line) => line.includes("/sign-in/code?")),
  );

  await db.job.updateMany({ data: { state: "failed" } });
  const second = await startSmtpServer({ port: first.port });
  onTestFinished(second.stop);
  await save("retry", { id: job.id });
  await second.waitFor(({ recipients }) => recipients.includes("sam@example.com"));
});

test("a saved address is used for links and origins, and signs nobody out", async ({
  save,
  owner,
  visitor,
  smtp,
}) => {
  await save("mail", buildSmtpFields(smtp.port));
  const email = "pat@example.com";
  const requestCode = () => visitor.post("/api/sign-in", { email }, { origin: PUBLIC_ORIGIN });
  expect((await requestCode()).status).toBe(403);
  expect(getInvalidField(await save("address", { url: `${PUBLIC_ORIGIN}/book` }))).toBe("url");
  await save("address", { url: "book.clinic.example" });

  await requestCode();
  const { text } = smtp.messages.at(-1)!;
  expect(text).toContain(`${PUBLIC_ORIGIN}/sign-in/code?`);
  const signedIn = await visitor.post(
    "/api/sign-in/code",
    { email, code: /\d{8}/.exec(text!)![0] },
    { origin: PUBLIC_ORIGIN },
  );
  expect(signedIn.headers.get("set-cookie")).toMatch(/session-token.*Secure/);
  expect((await owner.open("/staff/settings/address")).text).toContain(PUBLIC_ORIGIN);
});

test("a stale tab neither replaces nor removes a connection", async ({ save, getVersion, db }) => {
  await save("address", { url: "https://first.example" });
  const version = await getVersion("address");
  await save("address", { url: PUBLIC_ORIGIN });
  expect((await save("address", { url: "https://stale.example", version })).status).toBe(409);
  expect((await save("disconnect", { connection: "address", version })).status).toBe(409);
  expect(await db.connection.findUnique({ where: { name: "address" } })).toMatchObject({
    value: { url: PUBLIC_ORIGIN },
  });
});

test("a verified address signs in as its user, at either address", async ({
  signInWithOidc,
  save,
  owner,
}) => {
  const claims = { sub: "1", email: owner.user.email.toUpperCase(), email_verified: true };
  await save("address", { url: PUBLIC_ORIGIN });
  const first = await signInWithOidc(claims);
  expect(first).toMatchObject({
    redirectPath: "/welcome?next=%2Fbilling",
    user: { id: owner.user.id },
  });
  expect(first.callbackUrl.origin).toBe(PUBLIC_ORIGIN);
  await save("disconnect", { connection: "address" });
  expect((await signInWithOidc(claims)).user.id).toBe(owner.user.id);
});

test("an unverified address signs nobody in", async ({ signInWithOidc, owner, db }) => {
  const result = await signInWithOidc({ sub: "2", email: owner.user.email, email_verified: false });
  expect(result).toMatchObject({ redirectPath: "/sign-in?failed=oidc", user: undefined });
  expect(await db.linkedLogin.count({ where: { subject: "2" } })).toBe(0);
});

test.for([
  [{ xms_edov: true }, true],
  [{ xms_edov: "1" }, true],
  [{ xms_edov: false }, false],
  [{ xms_edov: "0" }, false],
  [{}, false],
  [{ xms_edov: true, email_verified: false }, false],
])(
  "Microsoft Entra's claims %j sign in: %s",
  async ([claims, isAccepted], { signInWithOidc, owner, db }) => {
    const subject = JSON.stringify(claims);
    const { user } = await signInWithOidc({ sub: subject, email: owner.user.email, ...claims });
    expect(user?.id).toBe(isAccepted ? owner.user.id : undefined);
    expect(await db.linkedLogin.count({ where: { subject } })).toBe(isAccepted ? 1 : 0);
  },
);

test("a login is not linked to the current session's user", async ({ signInWithOidc, owner }) => {
  const { user } = await signInWithOidc(
    { sub: "3", email: "new@example.com", email_verified: true },
    owner,
  );
  expect(user).toMatchObject({ email: "new@example.com", role: "customer", name: null });
});

test("an issuer whose discovery document has another `issuer` is rejected", async ({
  save,
  issuer,
}) => {
  expect(
    getInvalidField(
      await save("oidc", { label: "Acme", issuer: `${issuer.url}/x`, ...OIDC_CLIENT }),
    ),
  ).toBe("issuer");
});

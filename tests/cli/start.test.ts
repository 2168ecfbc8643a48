import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createTestDatabase } from "../support/database";
import { createInstallation, postJson, toCookieRequestInit } from "./fixtures";

const OWNER_TOKEN_PATTERN = /(?<=\/first-owner\?token=)\S+/;

test("a first start makes the owner, who is still signed in after the launcher is killed", async () => {
  const { directory, launch } = await createInstallation();
  const first = await launch("start");
  const claim = {
    token: await first.waitForOutput(OWNER_TOKEN_PATTERN),
    email: "owner@example.com",
  };
  const signedIn = await postJson(first.url, "/api/first-owner", claim);
  expect(signedIn.status).toBe(200);
  const secretFile = `${directory}/data/live/auth-secret`;
  const secret = fs.readFileSync(secretFile, "utf8");
  expect(fs.statSync(secretFile).mode & 0o777).toBe(0o600);
  expect(fs.statSync(`${directory}/data/live`).mode & 0o777).toBe(0o700);

  await first.signal("SIGKILL");
  await expect(fetch(`${first.url}/api/health`)).rejects.toThrow("fetch failed");

  const second = await launch("start", { PORT: first.port });
  const session = await fetch(`${second.url}/api/auth/session`, toCookieRequestInit(signedIn));
  expect(await session.text()).toContain("owner@example.com");
  expect(second.logs.join("\n")).not.toMatch(OWNER_TOKEN_PATTERN);
  expect(fs.readFileSync(secretFile, "utf8")).toBe(secret);
});

test("a second process cannot take the port or the data directory, and the first keeps running", async () => {
  const { run, launch } = await createInstallation("live");
  const first = await launch("start");

  for (const [command, env, expectedMessage] of [
    ["start", { PORT: first.port }, /^PORT: \d+ is in use/],
    ["start", {}, /^DATA_DIR: another Duebook is already using/],
    ["migrate", {}, /^DATA_DIR: another Duebook is already using/],
  ] as const) {
    const second = await run(command, env);
    expect(await second.exited).toBe(1);
    expect(second.logs).toEqual([expect.stringMatching(expectedMessage)]);
  }
  expect((await fetch(`${first.url}/api/health`)).status).toBe(200);
});

test("start ignores DUEBOOK_DEMO in the environment and in .env", async () => {
  const { directory, launch } = await createInstallation("live");
  fs.writeFileSync(`${directory}/.env`, "DUEBOOK_DEMO=1\nOWNER_EMAIL=pat@example.com\n");
  const mail = { SMTP_URL: "smtp://127.0.0.1:2525", MAIL_FROM: "desk@example.com" };
  const server = await launch("start", { DUEBOOK_DEMO: "1", OWNER_EMAIL: undefined, ...mail });

  const response = await postJson(server.url, "/api/demo/sign-in", { email: "owner@example.com" });
  expect(response.status).toBe(404);
  expect(response.headers.getSetCookie()).toEqual([]);

  await server.waitForOutput(/pat@example.com signs in as the owner/);
  expect(server.logs.join("\n")).not.toMatch(OWNER_TOKEN_PATTERN);
});

test("with DATABASE_URL and AUTH_SECRET it migrates that database and keeps no files", async () => {
  const { url, db, close } = await createTestDatabase({ migrated: false });
  onTestFinished(close);
  const { directory, run, launch } = await createInstallation();

  const migration = await run("migrate", { DATABASE_URL: url });
  expect(await migration.exited).toBe(0);
  expect(migration.logs[0]).toMatch(/^Applied /);

  // With no mail server, OWNER_EMAIL could not sign in, so the link is still printed.
  const env = { DATABASE_URL: url, AUTH_SECRET: "s".repeat(32), OWNER_EMAIL: "owner@example.com" };
  const server = await launch("start", env);
  const claim = {
    token: await server.waitForOutput(OWNER_TOKEN_PATTERN),
    email: "owner@example.com",
  };
  await postJson(server.url, "/api/first-owner", claim);
  expect(await db.user.findMany()).toMatchObject([{ email: claim.email, role: "owner" }]);
  expect(await db.service.count()).toBe(0);
  expect(fs.readdirSync(directory)).toEqual([]);
});

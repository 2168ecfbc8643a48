// Simulates a first deployment on Vercel.
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test as base } from "vitest";
import vercel from "@/vercel.json";
import { buildToolFile } from "../crash/tools";
import { createJsonResponder, resetConnection, startFakeApi } from "../support/fake-api";
import { MAIL_FROM } from "../support/fixtures";
import { createHttpClient, createSignedInClient } from "../support/http-client";
import { TEST_AUTH_SECRET } from "../support/server";
import { createTestUser } from "../support/sign-up";
import { isClusterMode } from "../support/site-fixtures";
import { startSmtpServer } from "../support/smtp-server";
import { startProcess } from "../support/start-process";
import { createTemporaryDirectory } from "../support/temporary-directory";
import { waitUntil } from "../support/wait-until";
import { startLoadBalancedServers, VERCEL_PRODUCTION_ENV } from "./load-balanced-servers";
import { createPooledDatabase } from "./pooled-database";

const OWNER_EMAIL = "founder@example.com";
const CRON_SECRET = "a-secret-that-only-the-cron-knows";

const test = base
  .extend("database", async ({}, { onCleanup }) => {
    const database = await createPooledDatabase({ migrated: false });
    onCleanup(database.close);
    return database;
  })
  .extend("smtp", async ({}, { onCleanup }) => {
    const smtp = await startSmtpServer();
    onCleanup(smtp.stop);
    return smtp;
  });

test.runIf(isClusterMode)(
  "from an empty database, the owner signs in, and requests and the cron do the timer's work",
  { timeout: 120_000 },
  async ({ database: { db, siteUrl }, smtp, onTestFinished }) => {
    const api = await startFakeApi();
    const directory = await createTemporaryDirectory();
    onTestFinished(directory.remove);
    const TOOLS_FILE = `${directory.path}/tools.yml`;
    await writeFile(TOOLS_FILE, buildToolFile(api.url));
    const env = { OWNER_EMAIL, CRON_SECRET, SMTP_URL: smtp.url, MAIL_FROM };

    const release = startProcess(vercel.buildCommand.split(" && node ")[1]!.split(" "), {
      ...{ ...VERCEL_PRODUCTION_ENV, ...env, VERCEL_PROJECT_PRODUCTION_URL: "book.clinic.example" },
      ...{ DATABASE_URL: siteUrl, AUTH_SECRET: TEST_AUTH_SECRET },
    });
    expect(await release.exited, release.logs.join("\n")).toBe(0);
    const site = await startLoadBalancedServers({
      databaseUrl: siteUrl,
      env: { ...env, TOOLS_FILE },
    });
    onTestFinished(site.kill);
    const waitForEmail = (email: string) =>
      smtp.waitFor(({ recipients }) => recipients.includes(email));

    const owner = createHttpClient(site.url);
    await owner.post("/api/sign-in", { email: OWNER_EMAIL });
    const code = /\d{8}/.exec((await waitForEmail(OWNER_EMAIL)).text!)![0];
    await owner.post("/api/sign-in/code", { email: OWNER_EMAIL, code });
    await owner.post("/api/profile", { name: "Robin Hale", phone: "617-555-0142" });
    expect((await owner.request("/api/auth/session")).json.user.role).toBe("owner");
    for (const { logs } of site.servers) expect(logs.join()).toContain("/api/sign-in");

    // A job that a request enqueues runs after the response.
    await owner.post("/api/staff/settings/invite", { email: "sam@example.com", role: "support" });
    await waitForEmail("sam@example.com");

    // Without a request no job runs, even after the polling interval.
    const { id } = await waitUntil("the job's record", () =>
      db.job.findFirst({ where: { state: "done" } }),
    );
    await sleep(500);
    await db.job.update({ where: { id }, data: { state: "queued", runAt: new Date(0) } });
    const attempts = async () => (await db.job.findUniqueOrThrow({ where: { id } })).attempts;
    await sleep(1_500);
    expect(await attempts()).toBe(1);
    const cron = (token: string) =>
      createHttpClient(site.url).request(vercel.crons[0]!.path, {
        headers: { authorization: `Bearer ${token}` },
      });
    expect((await cron(CRON_SECRET)).status).toBe(200);
    expect(await attempts()).toBe(2);
    expect((await cron("wrong")).status).toBe(401);

    // Only requests for the customer's case page trigger the check of a lost response.
    api.on("POST /orders", resetConnection);
    api.on("GET /orders/by-key", createJsonResponder({ number: 1 }));
    const customer = await createSignedInClient(site.url, db, (await createTestUser(db)).id);
    await customer.confirm(await customer.invoke("look_up_only", { item: "A lamp" }));
    const { reference } = await db.case.findFirstOrThrow();
    await sleep(500);
    await db.job.updateMany({ where: { state: "queued" }, data: { runAt: new Date(0) } });
    await waitUntil("the check", async () => {
      await customer.open(`/checks/${reference}`);
      return db.execution.count({ where: { state: "happened" } });
    });
    expect(api.requests("POST /orders")).toHaveLength(1);
  },
);

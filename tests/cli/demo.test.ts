import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { loadDemoEmails } from "@/lib/demo/email/mailbox-file";
import { createTestDatabase } from "../support/database";
import { startSmtpServer } from "../support/smtp-server";
import { waitUntil } from "../support/wait-until";
import { createInstallation, postJson, toCookieRequestInit } from "./fixtures";

test("the demo ignores production settings, and persists its own data", async () => {
  const [productionDatabase, smtp] = await Promise.all([createTestDatabase(), startSmtpServer()]);
  onTestFinished(productionDatabase.close);
  onTestFinished(smtp.stop);
  const { directory, launch } = await createInstallation("demo");
  const env = {
    DATABASE_URL: productionDatabase.url,
    SMTP_URL: smtp.url,
    MAIL_FROM: "not an address",
    AUTH_URL: "https://book.example.com",
    AUTH_SECRET: "too short",
    HOST: "not a host",
  };
  const demo = await launch("demo", env);
  expect(demo.logs).toContain(`The Duebook demo is running at ${demo.url}`);

  const signedIn = await postJson(demo.url, "/api/demo/sign-in", { email: "jordan@example.com" });
  await postJson(demo.url, "/api/sign-in", { email: "casey@example.com" });
  const mail = await waitUntil(
    "the mail",
    async () => (await loadDemoEmails(`${directory}/data`))[0],
  );
  expect(mail.to).toBe("casey@example.com");
  expect(mail.text).toContain(demo.url);

  expect(smtp.messages).toEqual([]);
  expect([
    await productionDatabase.db.user.count(),
    await productionDatabase.db.service.count(),
  ]).toEqual([0, 0]);
  expect(fs.readdirSync(`${directory}/data`)).toEqual(["demo"]);

  expect(await demo.signal("SIGINT")).toBe(0);
  const restartedDemo = await launch("demo", env);
  const session = await fetch(
    `${restartedDemo.url}/api/auth/session`,
    toCookieRequestInit(signedIn),
  );
  expect(await session.text()).toContain("jordan@example.com");
});

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";
import { describe, expect, onTestFinished } from "vitest";
import { parseConfig } from "@/lib/platform/config/config";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { isPermanentRejection } from "@/lib/platform/notifications/classify-smtp-error";
import { createMailer } from "@/lib/platform/notifications/mailer";
import { prerenderedEmailNotification } from "@/lib/platform/notifications/prerendered-email";
import {
  createNotificationHandler,
  sendNotification,
} from "@/lib/platform/notifications/send-notification";
import { HOUR_MS } from "@/lib/shared/time/units";
import { MAIL_FROM, PORTAL_URL, test as base } from "@/tests/support/fixtures";

const createSmtpError = (responseCode: number, message: string) =>
  Object.assign(new Error(message), { responseCode });

async function startServer(options: SMTPServerOptions): Promise<string> {
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onData: (stream, _session, done) => stream.resume().on("end", done),
    ...options,
  });
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));
  return `127.0.0.1:${(server.server.address() as AddressInfo).port}`;
}

const test = base.extend("outbox", ({ db, clock }) => ({
  enqueue: () =>
    sendNotification({ db, now: clock.now() }, prerenderedEmailNotification, {
      subject: "REQ-1",
      params: { to: "ana@example.com", subject: "Hello", heading: "Hello", paragraphs: [] },
    }),
  createRunner(settings) {
    const mailer = createMailer({ MAIL_FROM, AUTH_URL: PORTAL_URL, ...settings });
    return async () => {
      clock.advance(HOUR_MS);
      await runDueJobs({
        db,
        clock: clock.now,
        handlers: [createNotificationHandler({ mailer }, prerenderedEmailNotification)],
      });
      return db.job.findFirstOrThrow({ orderBy: { id: "desc" } });
    };
  },
}));

test("a rejected recipient is tried once", async ({ outbox }) => {
  const host = await startServer({
    onRcptTo: (_address, _session, done) => done(createSmtpError(550, "5.1.1 User unknown")),
  });
  const runJobs = outbox.createRunner({ SMTP_URL: `smtp://${host}` });
  await outbox.enqueue();
  await runJobs();
  expect(await runJobs()).toMatchObject({
    state: "failed",
    attempts: 1,
    lastError: expect.stringContaining("User unknown"),
  });
});

test("an email outlasts a wrong password", async ({ outbox }) => {
  const host = await startServer({
    onAuth: ({ password }, _session, done) =>
      password === "right" ? done(null, { user: "desk" }) : done(createSmtpError(535, "Invalid")),
  });
  await outbox.enqueue();
  const runJobs = (password: string) =>
    outbox.createRunner({ SMTP_URL: `smtp://desk:${password}@${host}` })();
  expect(await runJobs("wrong")).toMatchObject({ state: "queued" });
  expect(await runJobs("right")).toMatchObject({ state: "done" });
});

test.for([
  [true, "RCPT TO", "550 5.1.1 <ana@example.com>: User unknown in relay recipient table"],
  [true, "RCPT TO", "550 No such user <author@example.com>"],
  [true, "RCPT TO", "553 5.1.3 Bad recipient address syntax"],
  [true, "DATA", "554 5.7.1 Message rejected as spam"],
  [true, "DATA", "552 5.3.4 Message size limit exceeded"],
  [false, "RCPT TO", "450 4.2.0 Greylisted"],
  [false, "RCPT TO", "554 5.7.1 Client host rejected: Access denied"],
  [false, "RCPT TO", "550 relay not permitted"],
  [false, "RCPT TO", "530 Must issue a STARTTLS command first"],
  [false, "RCPT TO", "550 5.1.0 <desk@example.com>: Sender address rejected"],
  [false, "DATA", "550 5.4.5 Daily user sending limit exceeded"],
  [false, "DATA", "554 5.2.252 SendAsDenied"],
  [false, "DATA", "554 Message rejected: Email address is not verified"],
  [false, "MAIL FROM", "550 5.7.30 Basic authentication is not supported"],
  [false, "CONN", "554 No SMTP service here"],
] as const)("isPermanentRejection is %s for %s: %s", ([expected, command, response]) => {
  const error = Object.assign(createSmtpError(parseInt(response), response), { command, response });
  expect(isPermanentRejection(error)).toBe(expected);
});

describe("OAuth 2", () => {
  async function startProvider() {
    const state = { requests: [] as object[], validToken: "", users: [] as string[] };
    const tokenServer = createServer(async (request, response) => {
      const form = Object.fromEntries(new URLSearchParams(await text(request)));
      state.requests.push(form);
      if (form.client_secret !== "right") {
        response.writeHead(401).end(JSON.stringify({ error: "invalid_client" }));
        return;
      }
      state.validToken = `token-${state.requests.length}`;
      response.end(JSON.stringify({ access_token: state.validToken, expires_in: 3599 }));
    });
    await once(tokenServer.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void tokenServer.close());
    const host = await startServer({
      authOptional: false,
      authMethods: ["LOGIN", "XOAUTH2"],
      onAuth({ accessToken, username }, _session, done) {
        if (accessToken !== state.validToken) return done(null, { data: { status: "401" } });
        state.users.push(username);
        done(null, { user: username });
      },
    });
    const settings = {
      SMTP_URL: `smtp://${host}`,
      SMTP_OAUTH_TOKEN_URL: `http://127.0.0.1:${(tokenServer.address() as AddressInfo).port}/token`,
      SMTP_OAUTH_CLIENT_ID: "duebook",
      SMTP_OAUTH_CLIENT_SECRET: "right",
    };
    return { state, settings };
  }

  test("a token is reused, and replaced once the server rejects it", async ({ outbox }) => {
    const { state, settings } = await startProvider();
    const runJobs = outbox.createRunner(settings);
    await outbox.enqueue();
    await outbox.enqueue();
    await runJobs();
    expect(state.requests).toEqual([
      {
        grant_type: "client_credentials",
        client_id: "duebook",
        client_secret: "right",
        scope: "https://outlook.office365.com/.default",
      },
    ]);
    state.validToken = "revoked";
    await outbox.enqueue();
    expect(await runJobs()).toMatchObject({ state: "done", attempts: 1 });
    expect(state.users).toEqual([MAIL_FROM, MAIL_FROM, MAIL_FROM]);
  });

  test("a wrong client secret is named, and the email is kept", async ({ outbox }) => {
    const { settings } = await startProvider();
    await outbox.enqueue();
    const runJobs = outbox.createRunner({ ...settings, SMTP_OAUTH_CLIENT_SECRET: "wrong" });
    expect(await runJobs()).toMatchObject({
      state: "queued",
      lastError: expect.stringContaining("HTTP 401: invalid_client"),
    });
  });

  test("incomplete settings and a plain HTTP token URL are rejected", () => {
    const env = {
      DATABASE_URL: "postgresql://db.invalid/duebook",
      AUTH_URL: PORTAL_URL,
      AUTH_SECRET: "a".repeat(32),
    };
    expect(() => parseConfig({ ...env, SMTP_OAUTH_CLIENT_ID: "duebook" })).toThrow(/set together/);
    expect(() => parseConfig({ ...env, SMTP_OAUTH_TOKEN_URL: "http://login.invalid" })).toThrow(
      /SMTP_OAUTH_TOKEN_URL: must look like https/,
    );
  });
});

import { describe, expect } from "vitest";
import { CHECKUP_INPUT } from "../features/booking/fixtures";
import { isPostgresServer, runSql } from "../support/database";
import { getResultCode } from "../support/runtime-client";
import { createSiteTest } from "../support/site-fixtures";
import { waitUntil } from "../support/wait-until";
import { createWorkingDayGenerator } from "../support/working-days";

const getNextWorkingDay = createWorkingDayGenerator();
const CONFIRM_PATH = "/api/runtime/confirm";
const UNAVAILABLE_RESPONSE = { status: 503, json: { error: { code: "DATABASE_UNAVAILABLE" } } };

const test = createSiteTest().extend("pending", async ({ signIn, db }) => {
  const client = await signIn();
  const preview = await client.invoke("book", { ...CHECKUP_INPUT, date: getNextWorkingDay() });
  return {
    client,
    preview,
    approval: { confirmationId: preview.confirmation.id },
    bookings: () => db.appointment.count({ where: { person: { userId: client.user.id } } }),
  };
});

/** A watcher that acts when a matching statement is on its way to the database. */
const createStatementWatcher = (statement, act) => (sql) => statement.test(sql) && act();
const RESERVATION_INSERT_PATTERN = /^INSERT INTO \S*"Reservation"/;

test("a flow goes on after a restart", async ({ pending, site }) => {
  await site.restart();
  expect(getResultCode(await pending.client.confirm(pending.preview))).toBe("completed");
  expect(await pending.bookings()).toBe(1);
});

test("the browser going away does not abort a write", async ({ pending, proxy }) => {
  const browser = new AbortController();
  const init = { method: "POST", body: JSON.stringify(pending.approval), signal: browser.signal };
  const leave = createStatementWatcher(/^BEGIN/, () => browser.abort());
  await expect(
    proxy.watch(leave, () => pending.client.request(CONFIRM_PATH, init)),
  ).rejects.toThrow();
  expect(await waitUntil("the booking", pending.bookings)).toBe(1);
  expect(getResultCode(await pending.client.current())).toBe("completed");
});

describe("with the database down", () => {
  test("every answer says so, nobody is signed out, and the flow resumes", async ({
    pending: { client, preview, approval },
    visitor,
    proxy,
  }) => {
    proxy.stop();
    const email = "someone@example.com";
    const answers = [
      await visitor.request("/api/health"),
      await visitor.post("/api/sign-in", { email }),
      await visitor.post("/api/sign-in/code", { email, code: "12345678" }),
      await client.request("/api/runtime"),
      await client.request("/api/auth/session"),
      await client.post(CONFIRM_PATH, approval),
      await client.post("/api/sign-out"),
    ];
    const pages = [
      await visitor.open("/"),
      await client.open("/step"),
      await client.submit(CONFIRM_PATH, approval),
    ];
    await proxy.resume();

    expect(answers).toMatchObject(answers.map(() => UNAVAILABLE_RESPONSE));
    expect(pages.map(({ status }) => status)).toEqual([503, 503, 503]);
    for (const { text } of pages) expect(text).toContain("reach our records");
    for (const { text } of [...answers, ...pages])
      expect(text).not.toMatch(/prisma|ECONN|\.js:\d/i);
    expect((await visitor.request("/api/health")).status).toBe(200);
    expect(getResultCode(await client.confirm(preview))).toBe("completed");
  });

  test.for([
    ["reading the sign-in", /FROM \S*"Session"/],
    ["loading the session", /"RuntimeSession" s/],
    ["opening the transaction", /^BEGIN/],
    ["reserving the time", RESERVATION_INSERT_PATTERN],
    ["saving the session", /INSERT INTO "RuntimeSession"/],
    ["committing", /^COMMIT/],
  ])(
    "a confirm cut off while %s books once when repeated",
    async ([, statement], { pending, proxy }) => {
      const { client, preview, approval, bookings } = pending;
      const cutOff = await proxy.watch(createStatementWatcher(statement, proxy.stop), () =>
        client.post(CONFIRM_PATH, approval),
      );
      await proxy.resume();
      expect(cutOff).toMatchObject(UNAVAILABLE_RESPONSE);
      expect(getResultCode(await client.confirm(preview))).toBe("completed");
      expect(await bookings()).toBe(1);
    },
  );

  test.runIf(isPostgresServer)(
    "a write that the server ends is a 503",
    async ({ pending, database }) => {
      const { client, preview, approval, bookings } = pending;
      const endWaiting = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      const ended = await database.db.$transaction(async (tx) => {
        await tx.$executeRaw`LOCK TABLE "Reservation" IN EXCLUSIVE MODE`;
        const answer = client.post(CONFIRM_PATH, approval);
        await waitUntil("the write", async () => (await runSql(database.url, endWaiting)).length);
        return answer;
      });
      expect(ended).toMatchObject(UNAVAILABLE_RESPONSE);
      expect(getResultCode(await client.confirm(preview))).toBe("completed");
      expect(await bookings()).toBe(1);
    },
  );
});

test("outages are logged as JSON, and as nothing else", ({ site }) => {
  const sinceFirstRequest = site.logs().slice(site.logs().findIndex((line) => line[0] === "{"));
  expect(sinceFirstRequest.filter((line) => line[0] !== "{")).toEqual([]);
});

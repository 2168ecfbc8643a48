import { describe, expect } from "vitest";
import { DEFAULT_RUNTIME_LIMITS } from "@/lib/runtime/tools/tool-catalog";
import { CHECKUP_INPUT } from "../features/booking/fixtures";
import { SESSION_COOKIE } from "../support/http-client";
import { getResultCode, stripResultMetadata } from "../support/runtime-client";
import { createSiteTest } from "../support/site-fixtures";
import { dumpBusinessRecords } from "../support/tables";
import { createWorkingDayGenerator } from "../support/working-days";

const getNextWorkingDay = createWorkingDayGenerator();
const INVOKE_PATH = "/api/runtime/invoke";

/** A customer who is looking at a preview. */
const test = createSiteTest().extend("pending", async ({ signIn }) => {
  const client = await signIn();
  return {
    client,
    preview: await client.invoke("book", { ...CHECKUP_INPUT, date: getNextWorkingDay() }),
  };
});

// No booking is made before these, so no job changes a record while they compare.
describe("bad input keeps the pending flow and writes nothing", () => {
  const nested = `${"[".repeat(20_000)}${"]".repeat(20_000)}`;

  test.for([
    ["broken JSON", "{", 400],
    ["a null body", "null", 400],
    ["no tool", {}, 400],
    ["arguments that are a list", { tool: "book", arguments: [] }, 400],
    ["a NUL character", { tool: "book", arguments: { notes: "\0" } }, 400],
    ["half a surrogate pair", { tool: "book", arguments: { notes: "\ud800" } }, 400],
    ["deep nesting", `{"tool":"book","arguments":{"notes":${nested}}}`, 400],
    ["a body over 64 KB", { tool: "book", arguments: { notes: "x".repeat(65_536) } }, 413],
  ])("%s is refused before the runtime", async ([, body, status], { pending, db }) => {
    const before = await dumpBusinessRecords(db);
    const response = await pending.client.post(INVOKE_PATH, body);
    expect(response).toMatchObject({ status, json: { error: { message: expect.any(String) } } });
    expect(stripResultMetadata(await pending.client.current())).toEqual(
      stripResultMetadata(pending.preview),
    );
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });

  const booking = (date) => ({ tool: "book", arguments: { date } });

  test.for([
    ["an impossible date", "invoke", booking("2031-02-30"), "INPUT_SCHEMA_VIOLATION"],
    ["a past date", "invoke", booking("2020-01-06"), "INPUT_SCHEMA_VIOLATION"],
    ["an unknown tool", "invoke", { tool: "__proto__" }, "TOOL_NOT_FOUND"],
    ["a forged selection", "select", { selectionId: "x", choice: "y" }, "INPUT_SELECTION_STALE"],
    ["a forged confirmation", "confirm", { confirmationId: "x" }, "CONFIRMATION_STALE"],
  ])("%s is an error result", async ([, command, input, code], { pending, db }) => {
    const before = await dumpBusinessRecords(db);
    expect(getResultCode(await pending.client.send(command, input))).toBe(code);
    expect(stripResultMetadata(await pending.client.current())).toEqual(
      stripResultMetadata(pending.preview),
    );
    expect(await dumpBusinessRecords(db)).toEqual(before);
  });

  test("someone else's confirmation is stale", async ({ pending, signIn, db }) => {
    const otherCustomer = await signIn();
    const own = await otherCustomer.invoke("book");
    expect(getResultCode(await otherCustomer.confirm(pending.preview))).toBe("CONFIRMATION_STALE");
    expect(stripResultMetadata(await otherCustomer.current())).toEqual(stripResultMetadata(own));
    expect(stripResultMetadata(await pending.client.current())).toEqual(
      stripResultMetadata(pending.preview),
    );
    expect(await db.appointment.count()).toBe(0);
  });

  test("an expired confirmation offers its input again", async ({ pending, db }) => {
    const where = { id: pending.preview.sessionId };
    const { state } = await db.runtimeSession.findUniqueOrThrow({ where });
    state.flow.step.expiresAt = Date.now() - 1;
    await db.runtimeSession.update({ where, data: { state } });

    const { error } = await pending.client.confirm(pending.preview);
    expect(error.code).toBe("CONFIRMATION_STALE");
    const fresh = await pending.client.send("invoke", error.details.retry);
    expect(fresh.confirmation.preview).toEqual(pending.preview.confirmation.preview);
    expect(await db.appointment.count()).toBe(0);
  });

  test("an old page is stale once another user has signed in", async ({ pending, signIn, db }) => {
    const { client, preview } = pending;
    client.cookies.set(SESSION_COOKIE, (await signIn()).cookies.get(SESSION_COOKIE));
    expect(await client.current()).toMatchObject({ status: "completed", data: null });
    expect(getResultCode(await client.confirm(preview))).toBe("CONFIRMATION_STALE");
    expect(await db.appointment.count()).toBe(0);
  });

  test.for([
    { origin: "https://elsewhere.example" },
    { origin: "null" },
    { "sec-fetch-site": "same-site" },
  ])("a confirm sent with %j is a 403", async (headers, { pending: { client, preview }, db }) => {
    const body = { confirmationId: preview.confirmation.id };
    expect((await client.post("/api/runtime/confirm", body, headers)).status).toBe(403);
    expect(stripResultMetadata(await client.current())).toEqual(stripResultMetadata(preview));
    expect(await db.appointment.count()).toBe(0);
  });
});

test("an oversized body is a 413 even with no declared length", async ({ signIn }) => {
  const body = new Blob([`{"tool":"${"x".repeat(70_000)}"}`]).stream();
  const response = await (
    await signIn()
  ).request(INVOKE_PATH, { method: "POST", body, duplex: "half" });
  expect(response.status).toBe(413);
});

test("a session over its rate limit is a 429, and others are not", async ({ signIn }) => {
  const client = await signIn();
  for (let turn = 0; turn < DEFAULT_RUNTIME_LIMITS.messagesPerWindow; turn++)
    await client.invoke("book");
  const refused = await client.post("/api/runtime/cancel");
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await client.submit("/api/runtime/cancel")).text).toContain("too many requests");
  expect(getResultCode(await client.current())).toBe("needs_input");
  expect(getResultCode(await (await signIn()).cancel())).toBe("completed");
});

test("JSON takes a booking to its mail and its calendar file", async ({ signIn, smtp }) => {
  const client = await signIn();
  const services = await client.invoke("book", { date: getNextWorkingDay() });
  const preview = await client.choose(await client.choose(services, "Filling"), "9:00 AM");
  const [first, second] = await Promise.all([client.confirm(preview), client.confirm(preview)]);
  expect(stripResultMetadata(second)).toEqual(stripResultMetadata(first));

  const { reference } = first.data.appointment;
  const mail = await smtp.waitFor(({ recipients }) => recipients.includes(client.user.email));
  expect(mail.text).toContain(reference);

  const calendar = `/api/appointments/${reference}/calendar`;
  expect((await client.request(calendar)).text).toContain("SUMMARY:Filling");
  const otherCustomer = await signIn();
  expect((await otherCustomer.request(calendar)).status).toBe(404);
  expect((await otherCustomer.open(`/appointments/${reference}`)).text).not.toContain("Filling");
});

test("forms are sent on to the page that shows the result", async ({ signIn }) => {
  const client = await signIn();
  const toStep = { status: 303, location: "/step" };
  const known = { tool: "book", arguments: JSON.stringify({ service: "Check-up" }) };
  const answers = { "arguments.date": getNextWorkingDay(), "arguments.notes": " " };
  expect(await client.submit(INVOKE_PATH, { ...known, ...answers })).toMatchObject(toStep);

  const { selection } = await client.current();
  const choice = { selectionId: selection.id, choice: selection.options[0].id };
  expect(await client.submit("/api/runtime/select", choice)).toMatchObject(toStep);

  const { id: confirmationId } = (await client.current()).confirmation;
  expect((await client.open("/step")).text).toContain(confirmationId);
  const { status, location } = await client.submit("/api/runtime/confirm", { confirmationId });
  expect({ status, location }).toEqual({
    status: 303,
    location: `/appointments/${(await client.current()).data.appointment.reference}`,
  });
  expect((await client.open(location)).text).toContain("9:00 AM");
});

test.for(["/api/appointments/%00/calendar", "/appointments/%00", "/services/%00", "/step?month=9"])(
  "the odd address %s is not a failure",
  async (path, { pending }) => {
    const { status, text } = await pending.client.open(path);
    expect(status).toBeLessThan(500);
    expect(text).not.toContain("Something went wrong");
  },
);

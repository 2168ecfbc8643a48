import { describe, expect } from "vitest";
import { assembleTools } from "@/lib/bootstrap/assemble-tools";
import { checkCase } from "@/lib/features/cases/reconciliation/check-case";
import {
  createJsonResponder,
  createRawResponder,
  resetConnection,
  suppressResponse,
  type Responder,
} from "@/tests/support/fake-api";
import { createTestApp, test } from "@/tests/support/fixtures";
import {
  createRuntimeClient,
  getOptionLabels,
  getResultCode,
} from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { API_KEY, ROOMS, setupKennel, STAY_INPUT, type ToolFileMutator } from "./fixtures";

const setShortTimeout: ToolFileMutator = ({ stay }) => (stay.request.timeout_ms = 300);
const enableRetries: ToolFileMutator = ({ stay }) =>
  (stay.request.retry = { attempts: 3, backoff_ms: 1, idempotent: true });
const sendPartialBody: Responder = (response) => void response.writeHead(200).write('{"stay":');

describe("a write happened", () => {
  test("on a 2xx with a valid body, and is sent once with its key", async ({ db }) => {
    const { api, customer, preview } = await setupKennel(db);
    const previewResult = await preview();
    expect(previewResult).toMatchObject({
      confirmation: { preview: { ...STAY_INPUT, room: "Garden room" } },
    });
    expect(api.requests("POST")).toEqual([]);

    const results = [await customer.confirm(previewResult), await customer.confirm(previewResult)];
    expect(results).toMatchObject([{ data: { stay: "S-1" } }, { data: { stay: "S-1" } }]);
    const execution = await db.execution.findFirstOrThrow();
    expect(execution.lockKey).toBe(`user:${customer.actor.id}:book_stay`);
    expect(api.requests("POST")).toMatchObject([
      {
        headers: { "idempotency-key": execution.id, "x-api-key": API_KEY },
        body: { room: ROOMS[0]!.token, dog: "Biscuit", owner: customer.actor.email },
      },
    ]);
  });

  test("on an empty 204, when no schema asks for more", async ({ db }) => {
    const { api, book } = await setupKennel(db, ({ stay }) => delete stay.response);
    api.on("POST /stays", createRawResponder("", 204));
    expect(await book()).toMatchObject({ status: "completed", data: null });
  });

  test.for([
    ["a plain-text 201", createRawResponder("Created", 201, { "content-type": "text/plain" })],
    ["an HTML 201", createRawResponder("<p>door-4417</p>", 201, { "content-type": "text/html" })],
  ] as const)("on %s, even with an output schema", async ([, responder], { db }) => {
    const { api, book } = await setupKennel(db);
    api.on("POST /stays", responder);
    expect(await book()).toMatchObject({ status: "completed", data: null });
    expect(await db.case.count()).toBe(0);
  });

  test("on a plain-text 200 without an output schema, but not on a web page", async ({ db }) => {
    const { api, book } = await setupKennel(db, ({ rooms, stay }) => {
      delete rooms.response;
      delete stay.response;
    });
    api.on(
      "POST /stays",
      createRawResponder(`Booked S-1 in ${ROOMS[0]!.token}\n`),
      createRawResponder("<html>Sign in</html>"),
    );
    expect(await book()).toMatchObject({ status: "completed", data: "Booked S-1 in (hidden)" });
    expect(getResultCode(await book())).toBe("TOOL_EXECUTION_UNCERTAIN");
  });

  test("on an answer that PostgreSQL could not store as it came", async ({ db }) => {
    const { api, book, customer } = await setupKennel(db);
    const deep = "[".repeat(100_000) + "]".repeat(100_000);
    api.on(
      "GET /rooms",
      createRawResponder(
        `{"rooms":[{"token":"t1","name":"Garden\\u0000","x":${deep}},{"token":"t2","name":"B"}]}`,
      ),
    );
    api.on("POST /stays", createRawResponder(`{"stay":"a\\u0000b\\ud800","\\u0000":${deep}}`));
    const expected = { status: "completed", data: { stay: "a\uFFFDb\uFFFD" } };
    expect(await book()).toMatchObject(expected);
    expect(await customer.current()).toMatchObject(expected);
  });

  test("on a retry with the same key and body", async ({ db }) => {
    const { api, book } = await setupKennel(db, enableRetries);
    api.on(
      "POST /stays",
      resetConnection,
      createJsonResponder({}, 503),
      createJsonResponder({ stay: "S-1" }),
    );
    expect(getResultCode(await book())).toBe("completed");
    const [first, ...others] = api.requests("POST");
    expect(others).toEqual([first, first]);
  });
});

describe("a write did not happen", () => {
  test("when the connection is refused", async ({ db }) => {
    const { api, customer, preview } = await setupKennel(db);
    api.on(
      "GET /rooms",
      createRawResponder(JSON.stringify({ rooms: ROOMS }), 200, { connection: "close" }),
    );
    const previewResult = await preview();
    await api.stop();
    expect(getResultCode(await customer.confirm(previewResult))).toBe("TOOL_UNREACHABLE");
    expect(await db.case.count()).toBe(0);
  });

  test("when the circuit is open", async ({ db }) => {
    const { api, app, book } = await setupKennel(db, ({ stay }) => {
      stay.request.circuit_breaker = { threshold: 1 };
    });
    api.on("POST /stays", createJsonResponder({}, 500));
    await book();
    const other = createRuntimeClient(app.runtime, await createTestUser(db));
    const previewResult = await other.choose(await other.invoke("book_stay", STAY_INPUT), "Garden");
    expect(getResultCode(await other.confirm(previewResult))).toBe("TOOL_UNREACHABLE");
    expect(api.requests("POST")).toHaveLength(1);
  });

  test.for([
    [400, "TOOL_REJECTED"],
    [401, "AUTH_REJECTED"],
    [403, "AUTH_REJECTED"],
    [421, "TOOL_REJECTED"],
    [429, "TOOL_REJECTED"],
  ] as const)("on a %i, which is %s and is not retried", async ([status, code], { db }) => {
    const { api, book } = await setupKennel(db, enableRetries);
    api.on("POST /stays", createJsonResponder({ error: "table stays is locked" }, status));
    const result = await book();
    expect(getResultCode(result)).toBe(code);
    expect(JSON.stringify(result)).not.toMatch(/locked|127\.0/);
    expect(api.requests("POST")).toHaveLength(1);
    expect(await db.case.count()).toBe(0);
  });

  test("on a 409, after which fresh choices are offered", async ({ db }) => {
    const { api, book } = await setupKennel(db);
    api.on(
      "GET /rooms",
      createJsonResponder({ rooms: ROOMS }),
      createJsonResponder({ rooms: ROOMS.slice(1) }),
    );
    api.on("POST /stays", createJsonResponder({}, 409));
    expect(getOptionLabels(await book())).toEqual(["Corner room"]);
  });

  test("when the API key has gone", async ({ db }) => {
    const { api, customer, env, preview } = await setupKennel(db);
    const previewResult = await preview();
    delete env.KENNEL_API_KEY;
    expect(getResultCode(await customer.confirm(previewResult))).toBe("AUTH_REJECTED");
    expect(api.requests("POST")).toEqual([]);
  });
});

describe("a write is unknown, and opens a case", () => {
  test.for(
    Object.entries({
      "a timeout": suppressResponse,
      "a timeout in the body": sendPartialBody,
      "a reset": resetConnection,
      "a 408": createJsonResponder({}, 408),
      "a 500": createJsonResponder({}, 500),
      "a redirect": createRawResponder("", 307, { location: "/elsewhere" }),
      "a 2xx that is not JSON": createRawResponder("<html>OK</html>"),
      "a plain-text 200 where the schema expects JSON": createRawResponder("Error"),
      "a 2xx that breaks the output schema": createJsonResponder({ ok: true }),
      "an empty 2xx where the schema requires a body": createRawResponder("", 204),
      "a 2xx that is too large": createJsonResponder({ stay: "x".repeat(2 ** 20) }),
    }),
  )("on %s", async ([, responder], { db }) => {
    const { api, customer, book } = await setupKennel(db, setShortTimeout);
    api.on("POST /stays", responder);
    expect(getResultCode(await book())).toBe("TOOL_EXECUTION_UNCERTAIN");
    expect(getResultCode(await customer.invoke("book_stay", STAY_INPUT))).toBe(
      "TOOL_EXECUTION_UNCERTAIN",
    );
    expect(api.requests("POST")).toHaveLength(1);
    expect(await db.case.count({ where: { state: "open" } })).toBe(1);
  });

  test.for([409, 401])("when a retry of a lost send receives a %i", async (status, { db }) => {
    const { api, book } = await setupKennel(db, enableRetries);
    api.on("POST /stays", resetConnection, createJsonResponder({}, status));
    expect(getResultCode(await book())).toBe("TOOL_EXECUTION_UNCERTAIN");
    expect(api.requests("GET /rooms")).toHaveLength(1);
  });

  test("when a retry of a lost send cannot connect", async ({ db }) => {
    const { api, book } = await setupKennel(db, enableRetries);
    api.on("POST /stays", () => void api.stop());
    expect(getResultCode(await book())).toBe("TOOL_EXECUTION_UNCERTAIN");
  });
});

describe("a look-up", () => {
  test("settles a case after its tool file has gone", async ({ db }) => {
    const { api, book, settings } = await setupKennel(db, ({ stay }) => {
      stay.request.map.headers = { "X-Branch": { source: "constant", value: "north" } };
    });
    api.on("POST /stays", resetConnection);
    await book();
    const { id, executionId } = await db.case.findFirstOrThrow();
    api.on(
      `GET /stays/by-key/${executionId}`,
      createJsonResponder({ stay: "S-1", room: ROOMS[0]!.token }),
    );

    const later = createTestApp({ db, clock: settings.clock, ...assembleTools([], settings) });
    await checkCase(later, id);
    const { state, outcome } = await db.execution.findFirstOrThrow();
    expect([state, (outcome as any).data]).toEqual(["happened", { stay: "S-1" }]);
    expect(api.requests("GET /stays")).toMatchObject([
      { headers: { "x-api-key": API_KEY, "x-branch": "north" }, body: undefined },
    ]);
  });

  test.for([
    ["a 404", createJsonResponder({}, 404), "did_not_happen"],
    ["a 410", createJsonResponder({}, 410), "open"],
    ["a 500", createJsonResponder({}, 500), "open"],
    ["a web page", createRawResponder("<html>Sign in</html>"), "open"],
    ["plain text", createRawResponder("Created", 201), "open"],
    ["a 200 that breaks the output schema", createJsonResponder({ found: false }), "open"],
  ] as const)("that receives %s after settle_ms", async ([, responder, state], { db }) => {
    const { api, app, book, clock } = await setupKennel(db);
    api.on("POST /stays", resetConnection);
    api.on("GET /stays", responder);
    await book();
    const { id } = await db.case.findFirstOrThrow();
    await checkCase(app, id);
    expect(await db.case.findFirstOrThrow()).toMatchObject({ state: "open" });
    clock.advance(120_000);
    await checkCase(app, id);
    expect(await db.case.findFirstOrThrow()).toMatchObject({ state });
  });
});

test.for([
  [sendPartialBody, "TOOL_TIMEOUT"],
  [resetConnection, "TOOL_UNREACHABLE"],
  [createJsonResponder({}, 403), "AUTH_REJECTED"],
  [createJsonResponder({}, 404), "TOOL_REJECTED"],
  [createJsonResponder({}, 502), "TOOL_SERVER_ERROR"],
  [createRawResponder("", 302, { location: "/elsewhere" }), "TOOL_REDIRECT_BLOCKED"],
  [createRawResponder("{"), "TOOL_OUTPUT_SCHEMA_VIOLATION"],
] as const)("a failed read is a plain error: $1", async ([responder, code], { db }) => {
  const { api, customer } = await setupKennel(db, ({ rooms }) => (rooms.request.timeout_ms = 300));
  api.on("GET /rooms", responder);
  expect(getResultCode(await customer.invoke("book_stay", STAY_INPUT))).toBe(code);
  expect(api.requests()).toHaveLength(1);
});

test.for(["GET /rooms", "POST /stays"])(
  "a 429 from %s asks the customer to retry later",
  async (route, { db }) => {
    const { api, customer, book } = await setupKennel(db);
    api.on(route, createJsonResponder({}, 429));
    const { error } = await (route === "POST /stays"
      ? book()
      : customer.invoke("book_stay", STAY_INPUT));
    expect(error.message).toBe(
      "Our records system is busy. Try again in a few minutes. Nothing was booked or charged.",
    );
    expect(await db.case.count()).toBe(0);
  },
);

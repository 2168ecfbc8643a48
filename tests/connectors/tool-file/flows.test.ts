import { createLocalJWKSet, jwtVerify } from "jose";
import { describe, expect } from "vitest";
import { getPublicKeySet } from "@/lib/platform/auth/api-token-signer";
import { createJsonResponder, resetConnection } from "@/tests/support/fake-api";
import { PORTAL_URL, test } from "@/tests/support/fixtures";
import { getOptionLabels, getResultCode } from "@/tests/support/runtime-client";
import { API_KEY, ROOMS, setupKennel, STAY_INPUT, type ToolFileMutator } from "./fixtures";

const SECRETS = new RegExp(`tok-|door-|${API_KEY}`);

/** Moves the selection from the write's dependency to the list tool. */
const moveSelectionToListTool: ToolFileMutator = ({ rooms, stay }) => {
  rooms.selection = stay.depends_on[0].select;
  delete stay.depends_on;
  delete stay.behavior;
};

describe("input", () => {
  test("is asked for before any read, and refused in the field's own words", async ({ db }) => {
    const { api, customer } = await setupKennel(db, ({ stay }) => {
      const { properties, required } = stay.tool.input_schema;
      properties.vet = { type: "object", properties: { phone: {} }, required: ["phone"] };
      properties.meals = { type: "array", items: { enum: ["dry", "wet"] } };
      required.push("vet");
    });
    expect(await customer.invoke("book_stay")).toMatchObject({
      missing: ["/day", "/dog", "/vet/phone"],
    });
    const bad = { day: "2027-02-30", dog: "x".repeat(41), meals: ["raw"] };
    const result: any = await customer.invoke("book_stay", bad);
    expect(result.error.details.problems).toEqual([
      { pointer: "/day", message: '"Day of arrival" must be a real date, such as 2030-01-31.' },
      { pointer: "/dog", message: `"Your dog's name" can have at most 40 characters.` },
      { pointer: "/meals", message: 'An item of "Meals" must be "dry" or "wet".' },
    ]);
    const forged = await customer.invoke("book_stay", { ...STAY_INPUT, room_token: "mine" });
    expect(getResultCode(forged)).toBe("INPUT_SCHEMA_VIOLATION");
    expect(api.requests()).toEqual([]);
  });

  test("is mapped from every source", async ({ db }) => {
    const { api, customer, preview } = await setupKennel(db, ({ stay }) => {
      stay.tool.input_schema.properties.notes = { type: "string" };
      stay.depends_on[0].select.facts = { cost: "$.price" };
      stay.behavior.confirmation = {
        preview: {
          room: { source: "selection", path: "$.label" },
          cost: { source: "selection", path: "$.cost" },
          notes: "$.notes",
        },
      };
      stay.request.url += "/{dog}?v=2";
      stay.request.map = {
        path: { dog: "$.dog" },
        query: { tag: { source: "constant", value: ["a b", "c&d"] }, notes: "$.notes" },
        headers: { "X-Name": { source: "session", path: "$.user.name" }, "X-Notes": "$.notes" },
        body: {
          source: "$.dog",
          stay: { code: { source: "dependency", path: "$.door_code" }, notes: "$.notes" },
          id: { source: "generated", generator: "uuid" },
        },
      };
    });
    const previewResult: any = await preview();
    expect(previewResult.confirmation.preview).toEqual({ room: "Garden room", cost: 40 });
    await customer.confirm(previewResult);
    const [sent] = api.requests("POST");
    expect(sent).toMatchObject({
      url: "/stays/Biscuit?v=2&tag=a%20b&tag=c%26d",
      headers: { "x-name": "Jordan Lee", "content-type": "application/json" },
    });
    expect(sent!.headers).not.toHaveProperty("x-notes");
    expect(sent!.body).toEqual({
      source: "Biscuit",
      stay: { code: "door-4417" },
      id: expect.any(String),
    });
    const { dispatch }: any = await db.execution.findFirstOrThrow();
    expect(dispatch.redacted.body).toEqual({ ...sent!.body, stay: { code: "(hidden)" } });
  });
});

describe("choices", () => {
  test("take one exact match, and offer the rest when nothing matches", async ({ db }) => {
    const { customer } = await setupKennel(db, ({ stay }) => {
      stay.tool.input_schema.properties.wish = { type: "string" };
      stay.depends_on[0].select.match = { input_path: "$.wish", item_path: "$.name" };
    });
    expect(
      await customer.invoke("book_stay", { ...STAY_INPUT, wish: "corner room" }),
    ).toMatchObject({
      confirmation: { preview: { room: "Corner room" } },
    });
    expect(
      getOptionLabels(await customer.invoke("book_stay", { ...STAY_INPUT, wish: "Loft" })),
    ).toHaveLength(2);
  });

  test("ask for other input when there are none", async ({ db }) => {
    const { api, customer } = await setupKennel(db);
    api.on("GET /rooms", createJsonResponder({ rooms: [] }));
    expect(await customer.invoke("book_stay", STAY_INPUT)).toMatchObject({ missing: ["/day"] });
  });

  test("come from the tool's own selection when the dependency has none", async ({ db }) => {
    const { book } = await setupKennel(db, ({ rooms, stay }) => {
      rooms.response.items_path = "$.rooms";
      rooms.selection = { id_path: "$.token", label_path: "$.name" };
      delete stay.depends_on[0].select;
    });
    expect(getResultCode(await book())).toBe("completed");
  });

  test("lead straight to a write that needs no confirmation", async ({ db }) => {
    const { preview } = await setupKennel(db, ({ stay }) => {
      stay.behavior.confirmation = { required: false };
    });
    expect(await preview()).toMatchObject({ status: "completed", data: { stay: "S-1" } });
  });
});

describe("secrets", () => {
  test("are left out of a list that is invoked for itself", async ({ db }) => {
    const { api, customer } = await setupKennel(db, ({ rooms }) => {
      rooms.response.private_fields.push("$.price", "$.meta.cost");
    });
    const rooms = [{ ...ROOMS[0], link: `/r/${ROOMS[0]!.token}` }];
    api.on(
      "GET /rooms",
      createJsonResponder({ rooms, meta: { cost: 1, caller: `key ${API_KEY}` } }),
    );
    expect(((await customer.invoke("free_rooms", STAY_INPUT)) as any).data).toEqual({
      rooms: [{ name: "Garden room", link: "/r/(hidden)" }],
      meta: { caller: "key (hidden)" },
    });
  });

  test("reach neither the customer nor staff when the API repeats them", async ({ db }) => {
    const { api, customer, preview } = await setupKennel(db);
    const { token, door_code } = ROOMS[0]!;
    api.on(
      "POST /stays",
      createJsonResponder({ stay: "S-1", held: token, note: `for ${token}`, door_code }),
    );
    const previewResult = await preview();
    const seen = [
      previewResult,
      await customer.confirm(previewResult),
      await db.execution.findMany(),
    ];
    expect(JSON.stringify(seen)).not.toMatch(SECRETS);
    expect(JSON.stringify(await db.runtimeSession.findMany())).not.toContain(API_KEY);
  });

  test("are left out by name when they are too short to recognize", async ({ db }) => {
    const { api, book } = await setupKennel(db);
    api.on(
      "GET /rooms",
      createJsonResponder({ rooms: ["1", "2"].map((token) => ({ token, name: "Garden" })) }),
    );
    api.on("POST /stays", createJsonResponder({ stay: "1", room: "1" }));
    expect(((await book()) as any).data).toEqual({ stay: "1" });
  });

  test("stay on the server while navigation waits for more input", async ({ db }) => {
    const { api, app, customer } = await setupKennel(db, (tools) => {
      moveSelectionToListTool(tools);
      tools.stay.tool.input_schema.properties.room = { type: "string" };
      const map = { room_token: "$.token", room: "$.name" };
      tools.rooms.navigates_to = { tool: "book_stay", arguments: { day: "$.day" }, map };
    });
    await customer.choose(await customer.invoke("free_rooms", STAY_INPUT), "Corner");
    const view = await app.runtime.view(customer.actor);
    expect(view.result).toMatchObject({ missing: ["/dog"] });
    const previewResult = await customer.invoke("book_stay", {
      ...view.pending!.arguments,
      dog: "Rex",
    });
    expect(previewResult).toMatchObject({ confirmation: { preview: { room: "Corner room" } } });
    api.on("POST /stays", resetConnection);
    await customer.confirm(previewResult);
    expect(api.requests("POST")[0]!.body.room).toBe(ROOMS[1]!.token);
    expect(JSON.stringify([view, previewResult, await db.execution.findMany()])).not.toMatch(
      SECRETS,
    );
  });

  test("pass through a reference, which an item without the value clears", async ({ db }) => {
    const { api, customer } = await setupKennel(db, (tools) => {
      moveSelectionToListTool(tools);
      tools.rooms.references = { publish: { name: "room", path: "$.door_code" } };
      tools.stay.references = { consume: { room_token: "room" } };
    });
    api.on(
      "GET /rooms",
      createJsonResponder({ rooms: [ROOMS[0], { token: "tok-shed", name: "Shed" }] }),
    );
    await customer.choose(await customer.invoke("free_rooms", STAY_INPUT), "Garden");
    const previewResult: any = await customer.invoke("book_stay", STAY_INPUT);
    expect(previewResult.confirmation.preview).toEqual(STAY_INPUT);
    await customer.choose(await customer.invoke("free_rooms", STAY_INPUT), "Shed");
    expect(await customer.invoke("book_stay", STAY_INPUT)).toMatchObject({
      missing: ["/room_token"],
    });
  });
});

test("session auth sends a short-lived token that the published key verifies", async ({ db }) => {
  const { api, app, book, clock, customer } = await setupKennel(db, ({ stay }) => {
    stay.request.auth = { type: "session" };
  });
  await book();
  const token = api.requests("POST")[0]!.headers.authorization!.replace("Bearer ", "");
  const verify = (secret: string) =>
    jwtVerify(token, createLocalJWKSet(getPublicKeySet(secret)), {
      issuer: PORTAL_URL,
      audience: api.url,
      currentDate: new Date(clock.now()),
    });
  const { id: sub, email } = customer.actor;
  expect((await verify(app.secret)).payload).toMatchObject({ sub, email, name: "Jordan Lee" });
  await expect(verify("another secret")).rejects.toThrow();
  clock.advance(121_000);
  await expect(verify(app.secret)).rejects.toThrow(/exp/);
});

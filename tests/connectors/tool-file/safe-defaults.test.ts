import { expect } from "vitest";
import { HOUR_MS } from "@/lib/shared/time/units";
import { createJsonResponder, resetConnection } from "@/tests/support/fake-api";
import { test } from "@/tests/support/fixtures";
import { getResultCode } from "@/tests/support/runtime-client";
import { setupKennel, STAY_INPUT } from "./fixtures";

test("a preview leaves out input that is neither declared nor sent", async ({ db }) => {
  const { customer } = await setupKennel(db, ({ stay }) => {
    delete stay.behavior;
    delete stay.tool.input_schema.additionalProperties;
  });
  const rooms = await customer.invoke("book_stay", { ...STAY_INPUT, status: "Paid in full" });
  const { preview } = (await customer.choose(rooms, "Garden")).confirmation;
  expect(preview).toEqual({ ...STAY_INPUT, room: "Garden room" });
});

test("a token stays on the server without being marked", async ({ db }) => {
  const { api, book } = await setupKennel(
    db,
    ({ stay }) => delete stay.depends_on[0].select.id_sensitive,
  );
  api.on("POST /stays", createJsonResponder({ stay: "S-1", echo: "tok-garden-5821" }));
  const done = await book();
  expect(done.data.stay).toBe("S-1");
  expect(JSON.stringify(done)).not.toContain("tok-");
});

test("a write that is not idempotent is sent once, whatever attempts says", async ({ db }) => {
  const { api, book } = await setupKennel(
    db,
    ({ stay }) => (stay.request.retry = { attempts: 3, backoff_ms: 1 }),
  );
  api.on("POST /stays", resetConnection);
  expect(getResultCode(await book())).toBe("TOOL_EXECUTION_UNCERTAIN");
  expect(api.requests().filter(({ method }) => method === "POST")).toHaveLength(1);
});

test("an expired session still shows its open case", async ({ db }) => {
  const { api, book, customer, clock } = await setupKennel(db);
  api.on("POST /stays", resetConnection);
  const { error } = await book();
  clock.advance(HOUR_MS);
  expect((await customer.current()).error).toEqual(error);
});

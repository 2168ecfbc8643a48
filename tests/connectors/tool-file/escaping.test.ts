import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assembleTools } from "@/lib/bootstrap/assemble-tools";
import { createUserActor } from "@/lib/platform/auth/create-actor";
import type { ReadTool } from "@/lib/runtime/tools/tool";
import { createJsonResponder, startFakeApi } from "@/tests/support/fake-api";

const PROPERTY_TEST_OPTIONS = { seed: 20_270_301, numRuns: 500 };
const SPECIAL_SUBSTRINGS = [
  ..."./\\?#%&=;:@ \t\r\n\0{}a\u00e9\uff0e",
  "..",
  "%2e",
  "%2F",
  "$&",
  "{value}",
  "\ud800",
];
const edgeCaseStringArbitrary = fc.oneof(
  fc
    .array(fc.constantFrom(...SPECIAL_SUBSTRINGS), { maxLength: 6 })
    .map((pieces) => pieces.join("")),
  fc.string({ unit: "binary" }),
);
const hasLoneSurrogate = (text: string) => /\p{Surrogate}/u.test(text);

/** The returned function gives the request that the API received, or undefined for a rejected value. */
async function createRequestProbe(path: string, map: object) {
  const api = await startFakeApi();
  api.on("GET", createJsonResponder({}));
  const tool = { input_schema: { type: "object", properties: { value: { type: "string" } } } };
  const tools = [{ id: "probe", tool, request: { method: "GET", url: api.url + path, map } }];
  const { fileTools } = assembleTools(
    [{ name: "probe.yml", text: JSON.stringify({ version: "2", tools }) }],
    { secret: "secret", url: "https://a.example", clock: Date.now, env: {} },
  );
  const actor = createUserActor({
    id: "u",
    email: "u@example.com",
    name: "U",
    role: "customer",
    sessionId: "s",
  });
  return async (value: string) => {
    const before = api.requests().length;
    const scope = { actor, input: { value }, picked: {}, facts: {} };
    const outcome = await (fileTools[0] as ReadTool).run(scope, {} as never);
    expect(api.requests()).toHaveLength(before + Number(outcome.ok));
    if (!outcome.ok) expect(outcome.error.code).toBe("INPUT_SCHEMA_VIOLATION");
    return api.requests()[before];
  };
}

test("a path value stays in its segment, or is refused", async () => {
  const send = await createRequestProbe("/dogs/{value}/stays", { path: { value: "$.value" } });
  const property = fc.property(edgeCaseStringArbitrary, async (value) => {
    const received = await send(value);
    expect(!received).toBe(["", ".", ".."].includes(value) || hasLoneSurrogate(value));
    if (!received) return;
    const segments = received.url.split(/[/\\?#;]/).map(decodeURIComponent);
    expect(segments).toEqual(["", "dogs", value, "stays"]);
  });
  await fc.assert(property, {
    ...PROPERTY_TEST_OPTIONS,
    examples: [[""], ["."], [".."], ["%2e%2e"], ["../x"]],
  });
});

test("a query value stays one value", async () => {
  const send = await createRequestProbe("/dogs", { query: { q: "$.value" } });
  const property = fc.property(edgeCaseStringArbitrary, async (value) => {
    const received = await send(value);
    expect(!received).toBe(hasLoneSurrogate(value));
    if (received)
      expect([...new URL(received.url, "http://a").searchParams]).toEqual([["q", value]]);
  });
  await fc.assert(property, PROPERTY_TEST_OPTIONS);
});

test("a header value adds no header", async () => {
  const send = await createRequestProbe("/dogs", { headers: { "X-Dog": "$.value" } });
  const { headers } = (await send("José"))!;
  expect(headers["x-dog"]).toBe("Jos%C3%A9");
  expect(await send("a\r\nX-Other: 1")).toBeUndefined();
  const property = fc.property(edgeCaseStringArbitrary, async (value) => {
    const received = await send(value);
    if (received) expect(Object.keys(received.headers)).toEqual(Object.keys(headers));
  });
  await fc.assert(property, PROPERTY_TEST_OPTIONS);
});

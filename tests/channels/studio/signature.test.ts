import * as fc from "fast-check";
import { expect, test } from "vitest";
import { listStudioSecrets } from "@/lib/platform/auth/studio/studio-secrets";
import {
  createSignatureHeader,
  isValidSignature,
  parseSignature,
} from "@/lib/platform/auth/studio/studio-signature";

const NOW = Date.parse("2027-03-01T12:00:00Z");
const propertyOptions = { seed: 20270301, numRuns: 1000 };
const request = { route: { method: "POST", target: "/api/studio/tools/book" }, body: "{}" };
const validSignature = createSignatureHeader("key", request, NOW);
const [T, V1] = validSignature.split(",");

const headerPartArbitrary = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom(T, "t=", "t=-1", "t=1e9", "t=0x1", "t=NaN", "v1=", "v1=zz", `${V1}00`, "="),
  fc.constant(`v1=${"0".repeat(64)}`),
);

test("any header is parsed into whole digests or into nothing, and none is accepted", async () => {
  const check = (parts: string[]) => {
    const parsed = parseSignature(parts.join(","));
    if (parsed) expect(parsed.timestamp).toMatch(/^\d+$/);
    for (const digest of parsed?.digests ?? []) expect(digest).toHaveLength(32);
    expect(isValidSignature(["key"], parts.join(","), request, NOW)).toBe(false);
  };
  await fc.assert(
    fc.property(fc.array(headerPartArbitrary, { maxLength: 5 }), check),
    propertyOptions,
  );
});

test("order, spaces and other schemes make no difference", async () => {
  const parts = fc.shuffledSubarray([T, V1, "v0=abc", `v1=${"0".repeat(64)}`], { minLength: 4 });
  const check = (given: string[], comma: string) =>
    isValidSignature(["old", "key"], given.join(comma), request, NOW);
  await fc.assert(fc.property(parts, fc.constantFrom(",", ", ", " ,"), check), propertyOptions);
});

test("changing any character of a header invalidates it", async () => {
  const check = (at: number, character: string) => {
    fc.pre(character !== validSignature[at]);
    const changed = validSignature.slice(0, at) + character + validSignature.slice(at + 1);
    return !isValidSignature(["key"], changed, request, NOW);
  };
  const characters = fc.constantFrom(..."0123456789abcdef,=tv -");
  await fc.assert(
    fc.property(fc.nat(validSignature.length - 1), characters, check),
    propertyOptions,
  );
});

test("a signature is valid only for its own body and URL", async () => {
  const check = (body: string, query: string) => {
    const signed = { route: { method: "POST", target: `/x?${query}` }, body };
    const isValid = (given) =>
      isValidSignature(["key"], createSignatureHeader("key", signed, NOW), given, NOW);
    const moved = { body, route: { ...signed.route, target: `/y?${query}` } };
    const others = [{ ...signed, body: `${body} ` }, moved, { body }];
    return isValid(signed) && !others.some(isValid);
  };
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.webQueryParameters(), check),
    propertyOptions,
  );
});

test("an empty secret is no secret, and the demo's counts only in the demo", () => {
  expect(listStudioSecrets({ A: " , " }, "A")).toEqual([]);
  expect(listStudioSecrets({ DUEBOOK_DEMO_STUDIO_SECRET: "demo" }, "A")).toEqual([]);
  const demo = { DUEBOOK_DEMO: "true", DUEBOOK_DEMO_STUDIO_SECRET: "demo", A: "own" };
  expect([listStudioSecrets(demo, "A"), listStudioSecrets(demo, "B")]).toEqual([["own"], ["demo"]]);
});

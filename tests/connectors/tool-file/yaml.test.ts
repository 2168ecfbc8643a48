import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { compileToolFile } from "@/lib/connectors/tool-file/compile/compile-tool-file";
import { parseYaml } from "@/lib/connectors/tool-file/parse/parse-yaml";

const generateLines = (count: number, toLine: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => toLine(index)).join("\n");

function listCompileErrors(text: string) {
  const compiled = compileToolFile(text, "k.yml", { others: [], env: {} });
  return compiled.ok ? [] : compiled.errors;
}

// At these sizes, a quadratic algorithm exceeds the test timeout.
test("a file with 10,000 aliases is checked", () => {
  const aliases = generateLines(10_000, (index) => `- &a${index} x\n- *a${index}`);
  expect(listCompileErrors(`version: 2\nextra:\n${aliases}`)).toEqual([
    "k.yml:2:1: extra: Unknown key.",
  ]);
});

test("each of 30,000 unknown keys is reported at its line", () => {
  const errors = listCompileErrors(
    `version: 2\n${generateLines(30_000, (index) => `k${index}: 1`)}`,
  );
  expect(errors).toHaveLength(30_000);
  expect(errors.at(-1)).toBe("k.yml:30001:1: k29999: Unknown key.");
});

test.for([
  ["a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b], z: 3}"],
  ["a: &a 1\nb: *a\nc: &a 2\nd: *a"],
  ['a: {"<<": {x: 1}, <<x: 2, y, __proto__: 3}\nb: [k: v, ~, 1.5, true]\n1: x\n? z'],
  ["a: &a {x: 1}\nb: &b [*a]\nc: {<<: *b}\nd: {<<: {y: 1}}"],
])("expands %j as the yaml library does", ([text]) => {
  expect(parseYaml(text).data).toEqual(parse(text, { merge: true, stringKeys: true }));
});

test("shared values survive a round trip through aliases", async () => {
  await fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), (value) => {
      const text = stringify({ first: value, rest: [value, { value }] });
      expect(parseYaml(text).data).toEqual(parse(text));
    }),
    { seed: 1 },
  );
});

test.for([
  ["a: &a {<<: *a}", /nested over 64 levels/],
  ["a: {<<: 1}", /Merge sources must be maps/],
  ["a:\n  b: 1\n  'b': 2", /^k.yml:3:3: Map keys must be unique/],
  [`a: &a ${"x".repeat(100_000)}\nb: [${Array(200).fill("*a")}]`, /expands to over 16 MiB/],
] as const)("rejects a file with $1", ([text, expected]) => {
  expect(listCompileErrors(text)).toEqual([expect.stringMatching(expected)]);
});

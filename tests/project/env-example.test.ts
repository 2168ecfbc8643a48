import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { expect, test } from "vitest";
import { root } from "@/bin/prepare.mjs";
import { Environment, parseEnvironment } from "@/lib/platform/config/environment";

const example = readFileSync(`${root}/.env.example`, "utf8");

test(".env.example lists every setting, each under a comment", () => {
  expect(Object.keys(parseEnv(example)).sort()).toEqual(Object.keys(Environment.shape).sort());
  expect(example.match(/(?<!^#.*\n)^\w+=/gm)).toBeNull();
});

test("copying .env.example changes nothing", () => {
  expect(parseEnvironment(Environment, parseEnv(example))).toEqual(
    parseEnvironment(Environment, {}),
  );
});

import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import typescript from "typescript";
import { expect, test } from "vitest";
import { root } from "@/bin/prepare.mjs";
import manifest from "@/package.json";

test("every library that the product imports is a dependency, which npm audit covers", () => {
  const packageNames = globSync("{app,lib}/**/*.{ts,tsx}", { cwd: root, exclude: ["**/generated"] })
    .map((file) => readFileSync(path.join(root, file), "utf8"))
    .flatMap((source) => typescript.preProcessFile(source).importedFiles)
    .map(({ fileName }) => /^(?:@[\w-]+\/)?\w[\w.-]*(?=\/|$)/.exec(fileName)?.[0])
    .filter(Boolean);
  expect(new Set(packageNames)).toContain("stripe");
  expect([...new Set(packageNames)].filter((name) => !(name in manifest.dependencies))).toEqual([]);
});

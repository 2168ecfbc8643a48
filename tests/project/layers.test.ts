import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { ESLint } from "eslint";
import typescript from "typescript";
import ts from "typescript-eslint";
import { expect, test } from "vitest";
import { root } from "@/bin/prepare.mjs";

const eslint = new ESLint({ cwd: root, overrideConfig: ts.configs.disableTypeChecked });

const LAYER_RULE = "import-x/no-restricted-paths";
const RESTRICTED_IMPORT_RULE = "@typescript-eslint/no-restricted-imports";

async function listViolatedRules(filePath: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath });
  return result!.messages.map(({ ruleId }) => ruleId);
}

test.each([
  ["lib/runtime/new.ts", `import "@/lib/features/booking";`, LAYER_RULE],
  ["lib/runtime/new.ts", `import "../features/booking";`, LAYER_RULE],
  ["lib/runtime/new.ts", `export type * from "@/lib/features/booking";`, LAYER_RULE],
  ["lib/features/billing/new.ts", `import "@/lib/features/payments";`, LAYER_RULE],
  ["lib/features/billing/new.ts", `await import("@/lib/bootstrap/application");`, LAYER_RULE],
  ["lib/platform/settings/new.ts", `import "@/lib/platform/auth/access";`, LAYER_RULE],
  ["lib/demo/new.ts", `import "@/app/api/health/route";`, LAYER_RULE],
  ["lib/cli/new.ts", `import "@/tests/support/database";`, LAYER_RULE],
  ["app/new.tsx", `import "@/lib/features/booking/availability/find-slots";`, LAYER_RULE],
  ["lib/runtime/new.ts", `import "next/server";`, RESTRICTED_IMPORT_RULE],
  ["lib/channels/mcp/new.ts", `import "@/lib/platform/auth/create-actor";`, RESTRICTED_IMPORT_RULE],
  [
    "app/new.tsx",
    `export { getDatabase } from "@/lib/platform/db/client";`,
    RESTRICTED_IMPORT_RULE,
  ],
  [
    "app/new.tsx",
    `export { Prisma } from "../lib/platform/db/generated/client";`,
    RESTRICTED_IMPORT_RULE,
  ],
  ["app/new.tsx", `export default (context: Context) => context.db;`, "no-restricted-properties"],
])("%s may not %s", async (file, code, rule) => {
  expect(await listViolatedRules(file, code)).toContain(rule);
});

test.each([
  ["lib/features/booking/new.ts", `import "@/lib/platform/db/client";`],
  ["lib/features/booking/new.ts", `import "./availability/find-slots";`],
  ["lib/features/payments/new.ts", `import "@/lib/features/billing";`],
  ["lib/platform/jobs/new.ts", `import "@/lib/platform/db/client";`],
  ["app/new.tsx", `export type { Database } from "@/lib/platform/db/client";`],
])("%s may %s", async (file, code) => {
  expect(await listViolatedRules(file, code)).toEqual([]);
});

// ESLint has a cycle rule, but it ignores type imports and is far slower.
test("no source files import each other in a cycle, type imports included", () => {
  const files = globSync("{app,lib}/**/*.{ts,tsx}", { cwd: root, exclude: ["**/generated"] });
  const resolveImport = (file, specifier) => {
    const base = specifier.startsWith("@/") ? specifier.slice(2) : path.join(file, "..", specifier);
    return [`${base}.ts`, `${base}.tsx`, `${base}/index.ts`].filter((name) => files.includes(name));
  };
  const listImports = (file) =>
    typescript
      .preProcessFile(readFileSync(path.join(root, file), "utf8"))
      .importedFiles.filter(({ fileName }) => /^(@\/|\.)/.test(fileName))
      .flatMap(({ fileName }) => resolveImport(file, fileName));

  const visited = new Set();
  const findCycles = (file, ancestors) => {
    if (ancestors.includes(file)) return [ancestors.slice(ancestors.indexOf(file)).join(" > ")];
    if (visited.has(file)) return [];
    visited.add(file);
    return listImports(file).flatMap((imported) => findCycles(imported, [...ancestors, file]));
  };
  expect(listImports("lib/shared/time/zone-clock.ts")).toContain("lib/shared/memoize.ts");
  expect(files.flatMap((file) => findCycles(file, []))).toEqual([]);
});

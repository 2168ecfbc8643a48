// Runs the tests that use the site, in the mode that TEST_CLUSTER chooses. Arguments go to Vitest.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { getExecutablePath, root } from "@/bin/prepare.mjs";
import { getPostgresUrl, rerunWithPostgres } from "../support/postgres";

function isSiteTestFile(file: string) {
  return /\/(site-fixtures|owner-site)"/.test(readFileSync(path.join(root, file), "utf8"));
}

const TEST_DATABASE_URL = getPostgresUrl();
if (!TEST_DATABASE_URL) process.exit(rerunWithPostgres());

const files = readdirSync(path.join(root, "tests"), { recursive: true, encoding: "utf8" })
  .map((file) => `tests/${file}`)
  .filter((file) => file.endsWith(".test.ts") && isSiteTestFile(file));
const { status } = spawnSync(
  getExecutablePath("vitest"),
  ["run", ...files, ...process.argv.slice(2)],
  {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, TEST_DATABASE_URL },
  },
);
process.exit(status ?? 1);

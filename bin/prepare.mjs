// Installs dependencies and runs stale build steps. It imports only Node's built-in modules.
import "./check-node.mjs";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const root = path.join(import.meta.dirname, "..");
export const cliBundle = path.join(root, "dist/cli/main.mjs");

/** A package has the build and no sources. */
export const isCheckout = fs.existsSync(path.join(root, "lib"));

process.env.NEXT_TELEMETRY_DISABLED = "1";
process.env.CHECKPOINT_DISABLE = "1";

const resolveProjectPath = (file) => path.join(root, file);
const readJson = (file) => JSON.parse(fs.readFileSync(resolveProjectPath(file), "utf8"));
const SHARED_SOURCES = ["lib", "package-lock.json", "tsconfig.json"];

/** The packages that stay external to the build. All others are bundled. */
export const EXTERNAL_PACKAGES = [
  "@electric-sql/pglite",
  "@opentelemetry/api",
  "@prisma/client",
  "next",
  "pg",
  "pino",
  "react",
  "react-dom",
];

// The CommonJS packages in the bundle call `require`, which a module does not have.
const DEFINE_REQUIRE = `const require = process.getBuiltinModule("module").createRequire(import.meta.url);`;

/**
 * `stamp` stores the hash of `sources` inside the output, so deleting the output reruns the step.
 */
const BUILD_STEPS = {
  client: {
    sources: ["prisma/schema.prisma", "package-lock.json"],
    stamp: "lib/platform/db/generated/.sources",
    run: () =>
      runQuietly("Generating the database client", getExecutablePath("prisma"), ["generate"], {
        // Generating never runs the native engine, but Prisma downloads it unless a file is named.
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      }),
  },
  cli: {
    sources: [...SHARED_SOURCES, "package.json"],
    stamp: "dist/cli/.sources",
    // The same depth as lib/cli, so that paths relative to import.meta.dirname work in both.
    run() {
      const outputDirectory = path.dirname(cliBundle);
      fs.rmSync(outputDirectory, { recursive: true, force: true });
      runQuietly("Building the commands", getExecutablePath("esbuild"), [
        "lib/cli/main.ts",
        "--bundle",
        "--platform=node",
        "--format=esm",
        ...EXTERNAL_PACKAGES.map((name) => `--external:${name}`),
        `--banner:js=${DEFINE_REQUIRE}`,
        "--splitting",
        "--out-extension:.js=.mjs",
        `--outdir=${outputDirectory}`,
      ]);
    },
  },
  web: {
    sources: [
      ...SHARED_SOURCES,
      "app",
      "public",
      "proxy.ts",
      "instrumentation.ts",
      "next.config.js",
      "postcss.config.js",
    ],
    stamp: ".next/.sources",
    run: () =>
      runQuietly("Building the site", getExecutablePath("next"), ["build"], {
        NODE_ENV: "production",
      }),
  },
};

/** Installs if needed, then runs those of the named steps whose sources changed. */
export function runBuildSteps(...names) {
  if (!isInstalled()) installPackages();
  for (const name of names) {
    if (isBuildStepCurrent(name)) continue;
    const { sources, stamp, run } = BUILD_STEPS[name];
    const hash = hashFiles(sources);
    fs.rmSync(resolveProjectPath(stamp), { force: true });
    run();
    fs.writeFileSync(resolveProjectPath(stamp), hash);
  }
}

export function isBuildStepCurrent(name) {
  const { sources, stamp } = BUILD_STEPS[name];
  return (
    fs.existsSync(resolveProjectPath(stamp)) &&
    fs.readFileSync(resolveProjectPath(stamp), "utf8") === hashFiles(sources)
  );
}

export function getExecutablePath(name) {
  return resolveProjectPath(`node_modules/.bin/${name}`);
}

function installPackages() {
  runQuietly("Installing packages", "npm", [
    "ci",
    // Building needs the development packages, which NODE_ENV=production would leave out.
    "--include=dev",
    // No dependency needs its install script, and the `prepare` script would recurse.
    "--ignore-scripts",
    // Overrides options inherited from a parent npm process.
    "--no-dry-run",
    "--no-global",
    "--no-audit",
    "--no-fund",
  ]);
}

/**
 * Compares node_modules/.package-lock.json with the lockfile, which also detects a manual install.
 */
function isInstalled() {
  const installedLockfile = "node_modules/.package-lock.json";
  if (!fs.existsSync(resolveProjectPath(installedLockfile))) return false;
  const installed = readJson(installedLockfile).packages;
  return Object.entries(readJson("package-lock.json").packages).every(
    ([name, expected]) =>
      name === "" || expected.optional || installed[name]?.version === expected.version,
  );
}

export function hashFiles(sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(listFiles)) {
    hash.update(`${file}\0`).update(fs.readFileSync(resolveProjectPath(file)));
  }
  return hash.digest("hex");
}

function listFiles(source) {
  const stats = fs.statSync(resolveProjectPath(source), { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [source];
  return fs
    .readdirSync(resolveProjectPath(source))
    .sort()
    .flatMap((name) => listFiles(`${source}/${name}`));
}

/** Prints the command's output only on failure, and never to stdout. */
function runQuietly(activity, command, args, env = {}) {
  console.error(`${activity}...`);
  const result = spawnSync(command, args, {
    cwd: root,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (result.status === 0) return;
  console.error(result.error?.message ?? result.stdout + result.stderr);
  exitWithError(`${activity} failed.`);
}

export function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

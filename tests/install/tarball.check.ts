import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { findFreePort } from "../support/find-free-port";
import { defineInstalledPackageTests, installPackage } from "./package-suite";
import { copySources, createWorkspace, launchServer, runShellCommand } from "./workspace";

const workspace = await createWorkspace();
const clone = path.join(workspace, "clone");
const project = path.join(workspace, "project");
const packageDirectory = path.join(project, "node_modules/duebook");
const secret = randomUUID();
let npmOutput: string;
let files: string[];

beforeAll(async () => {
  await copySources(clone);
  fs.mkdirSync(path.join(clone, "data"));
  for (const file of [".env", ".env.production", "data/auth-secret"]) {
    fs.writeFileSync(path.join(clone, file), `AUTH_SECRET=${secret}\n`);
  }
  await runShellCommand("npm pack", clone, { AUTH_SECRET: undefined });
  npmOutput = await installPackage(project, `${clone}/duebook-*.tgz`);
  files = fs
    .readdirSync(packageDirectory, { recursive: true, encoding: "utf8" })
    // npm may install a dependency inside the package's directory.
    .filter((name) => !name.startsWith("node_modules/"))
    .filter((name) => fs.statSync(path.join(packageDirectory, name)).isFile());
});

const findFilesMatching = (pattern: RegExp) =>
  files.filter((name) => pattern.test(fs.readFileSync(path.join(packageDirectory, name), "utf8")));

test("it installs with no conflict, and needs no install script", () => {
  expect(npmOutput).not.toMatch(/ERESOLVE|EBADENGINE/);
  const lockfile = fs.readFileSync(path.join(project, "package-lock.json"), "utf8");
  expect(lockfile).not.toContain("hasInstallScript");
});

test("it holds no sources, tests, source maps, cache or data", () => {
  const excludedPattern = /\.(map|tsx?)$|^(tests|data|\.next\/(cache|dev))\/|^\.env(?!\.example$)/;
  expect(files).toContain(".next/BUILD_ID");
  expect(files.filter((name) => excludedPattern.test(name))).toEqual([]);
});

test("it holds neither the builder's secrets nor the keys that Next made", () => {
  expect(findFilesMatching(new RegExp(secret))).toEqual([]);
  expect(findFilesMatching(/previewModeId": false/)).not.toEqual([]);
  expect(findFilesMatching(/(previewMode(Id|\w+Key)|encryptionKey)\\?": ?\\?"[\w+/]{20}/)).toEqual(
    [],
  );
});

test("no value of Next's revalidation header takes a page round its security policy", async () => {
  const env = { PORT: String(await findFreePort()), DATA_DIR: path.join(workspace, "data") };
  const { url } = await launchServer(
    [path.join(packageDirectory, "bin/duebook.mjs"), "demo"],
    workspace,
    env,
  );
  for (const value of ["false", ""]) {
    const { headers } = await fetch(url, { headers: { "x-prerender-revalidate": value } });
    expect(headers.get("content-security-policy")).toContain("nonce-");
  }
});

test("an install in a checkout builds nothing", async () => {
  const checkout = path.join(workspace, "checkout");
  await copySources(checkout);
  const install = "npm ci --omit=dev --omit=optional --loglevel=notice";
  expect(await runShellCommand(install, checkout)).toContain("bin/pack.mjs");
  expect(fs.readdirSync(checkout).filter((name) => [".next", "dist"].includes(name))).toEqual([]);
});

defineInstalledPackageTests(project);

import { exec } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, onTestFinished } from "vitest";
import { root } from "@/bin/prepare.mjs";
import { toEnvironmentVariables } from "@/lib/cli/to-environment-variables";
import { startProcess, type EnvVariables } from "../support/start-process";
import { createTemporaryDirectory } from "../support/temporary-directory";

/** Creates a directory outside the checkout, which is removed after the test file. */
export async function createWorkspace() {
  const directory = await createTemporaryDirectory();
  afterAll(directory.remove);
  return directory.path;
}

/** Runs `line` in a shell and returns stdout and stderr. Throws on a nonzero exit code. */
export async function runShellCommand(line: string, cwd: string, env: EnvVariables = {}) {
  const { stdout, stderr } = await promisify(exec)(line, {
    cwd,
    env: { ...process.env, ...toEnvironmentVariables({}), ...env },
    maxBuffer: Infinity,
  });
  return stdout + stderr;
}

/** Copies the tracked and unignored files that match `isIncluded` to `to`. */
export async function copySources(to: string, isIncluded: (file: string) => boolean = Boolean) {
  const listed = await runShellCommand(
    "git ls-files -z --cached --others --exclude-standard",
    root,
  );
  for (const file of listed.split("\0").filter(Boolean).filter(isIncluded)) {
    const from = path.join(root, file);
    if (fs.existsSync(from)) fs.cpSync(from, path.join(to, file));
  }
}

/** Starts a server, waits for its ready message, and stops it when the test finishes. */
export async function launchServer(nodeArgs: string[], cwd: string, env: EnvVariables) {
  const child = startProcess(nodeArgs, env, cwd);
  onTestFinished(async () => void (await child.signal("SIGTERM")));
  const waitForOutput = (pattern: RegExp) =>
    child.waitFor(`it printed ${pattern}`, () => pattern.exec(child.logs.join("\n"))?.[0]);
  return { ...child, waitForOutput, url: await waitForOutput(/(?<=is running at )\S+/) };
}

/** Lists every path under `directory` with its modification time. */
export function listFileTimestamps(directory: string) {
  return fs
    .readdirSync(directory, { recursive: true, encoding: "utf8" })
    .map((name) => `${name} ${fs.lstatSync(path.join(directory, name)).mtimeMs}`);
}

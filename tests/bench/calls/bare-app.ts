import { execFile } from "node:child_process";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { getExecutablePath, root } from "@/bin/prepare.mjs";
import { findFreePort } from "@/tests/support/find-free-port";
import { startProcess, type EnvVariables } from "../../support/start-process";

const REPLAY_ROUTE = { "route.js": path.join(import.meta.dirname, "bare-route.js") };

/** Without the last two files, Turbopack would bundle Duebook's own from the project root. */
const FILES = {
  "next.config.mjs": `export default ${JSON.stringify({ turbopack: { root } })};`,
  "jsconfig.json": JSON.stringify({ compilerOptions: { paths: { "@/*": ["../../../*"] } } }),
  "instrumentation.js": "export function register() {}",
  "proxy.js": `export function proxy() {} export const config = { matcher: "/nothing" };`,
};

/**
 * Builds and starts a Next app on Duebook's dependencies. `sources` maps each file name in its
 * `app` directory to the path to copy.
 */
export async function startBareApp(
  sources: Record<string, string> = REPLAY_ROUTE,
  env: EnvVariables = {},
) {
  const directory = path.join(root, "dist/bench/bare");
  await rm(path.join(directory, "app"), { recursive: true, force: true });
  await mkdir(path.join(directory, "app"), { recursive: true });
  for (const [name, source] of Object.entries(sources))
    await copyFile(source, path.join(directory, "app", name));
  for (const [name, text] of Object.entries(FILES))
    await writeFile(path.join(directory, name), text);
  await promisify(execFile)(getExecutablePath("next"), ["build", directory], {
    env: { ...process.env, NODE_ENV: "production" },
  });

  const port = String(await findFreePort());
  const url = `http://localhost:${port}`;
  const { signal, waitFor } = startProcess(
    ["bin/next.mjs", "start", directory, "--hostname", "127.0.0.1", "--port", port],
    env,
  );
  await waitFor("the bare app answered", () => fetch(url).catch(() => undefined));
  return { url, stop: () => signal("SIGKILL") };
}

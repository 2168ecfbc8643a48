import path from "node:path";
import { root } from "@/bin/prepare.mjs";
import { getFastStartEnv } from "./fast-start";
import { findFreePort } from "./find-free-port";
import { startProcess, type EnvVariables } from "./start-process";

/** Runs the CLI with `directory` as its working directory, where it reads .env and `data`. */
export async function runDuebook(command: string, directory: string, env: EnvVariables = {}) {
  const PORT = env.PORT ?? String(await findFreePort());
  const args = [path.join(root, "bin/duebook.mjs"), ...command.split(" ")];
  const child = startProcess(
    args,
    { ...getFastStartEnv(), HOST: "127.0.0.1", ...env, PORT },
    directory,
  );
  const waitForOutput = (pattern: RegExp) =>
    child.waitFor(`it printed ${pattern}`, () => pattern.exec(child.logs.join("\n"))?.[0]);
  return {
    ...child,
    port: PORT,
    url: `http://localhost:${PORT}`,
    waitForOutput,
    ready: () => waitForOutput(/is running at/),
  };
}

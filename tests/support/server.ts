import { isBuildStepCurrent } from "@/bin/prepare.mjs";
import { getFastStartEnv, getServerNodeFlags } from "./fast-start";
import { findFreePort } from "./find-free-port";
import { startProcess, type EnvVariables } from "./start-process";

export const TEST_AUTH_SECRET = "a-secret-for-tests-and-for-nothing-else";

export type TestServer = Awaited<ReturnType<typeof startServer>>;

interface ServerOptions {
  databaseUrl: string;
  env?: EnvVariables;
  /** The port of a stopped server, to restart it with its cookies and links still valid. */
  port?: number;
}

/** Runs the built site on loopback. It needs no working database to start. */
export async function startServer({ databaseUrl, env, port }: ServerOptions) {
  if (!isBuildStepCurrent("web"))
    console.warn("The site's build is out of date: run `npm run build`.");
  port ??= await findFreePort();
  const url = `http://localhost:${port}`;
  const { pid, logs, onLine, signal, waitFor } = startProcess(
    [
      ...getServerNodeFlags(),
      "bin/next.mjs",
      "start",
      "--hostname",
      "127.0.0.1",
      "--port",
      String(port),
    ],
    {
      ...getFastStartEnv(),
      DATABASE_URL: databaseUrl,
      AUTH_URL: url,
      AUTH_SECRET: TEST_AUTH_SECRET,
      ...env,
    },
  );
  await waitFor("the server answered", () => fetch(`${url}/api/health`).catch(() => undefined));
  return {
    url,
    port,
    pid,
    logs,
    onLine,
    stop: () => signal("SIGTERM"),
    kill: () => signal("SIGKILL"),
  };
}

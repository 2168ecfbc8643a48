import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { isIPv6 } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@/lib/platform/config/config";
import { SetupError } from "@/lib/platform/config/environment";
import { SHUTDOWN_GRACE_MS } from "@/lib/platform/config/timeouts";
import { PACKAGE_ROOT } from "@/lib/shared/package-root";
import { SECOND_MS } from "@/lib/shared/time/units";
import { SERVER_NODE_FLAGS } from "./server-flags";
import { toEnvironmentVariables } from "./to-environment-variables";

/** `next dev` compiles the health route on its first request. */
const START_TIMEOUT_MS = 120 * SECOND_MS;

/** On a busy machine, start-up work can occupy the embedded database past the connect timeout. */
const MAX_FAILED_HEALTH_CHECK_COUNT = 5;

/** SIGKILL follows after this, if the server misses its own shutdown deadline. */
const STOP_TIMEOUT_MS = SHUTDOWN_GRACE_MS + 5 * SECOND_MS;

const LOOPBACK_BY_WILDCARD_HOST: Partial<Record<string, string>> = {
  "0.0.0.0": "127.0.0.1",
  "::": "::1",
};

interface WebServerOptions {
  config: Config;
  dev?: boolean;
  /** Called after the first successful health check. */
  onReady: () => void | Promise<void>;
}

/** Runs Next in a child process until this process receives a termination signal. */
export async function runWebServer(
  cleanup: AsyncDisposableStack,
  { config, dev, onReady }: WebServerOptions,
): Promise<void> {
  const shutdown = new AbortController();
  const shutdownStarted = once(shutdown.signal, "abort");
  // `on`, not `once`: npm delivers SIGINT twice, and the second must not interrupt shutdown.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      shutdown.abort();
    });
  }

  const server = spawnNext(config, dev);
  cleanup.defer(() => stopWebServer(server));
  server.on("exit", (code, signal) => {
    shutdown.abort(new SetupError(`The web server stopped (${signal ?? `exit code ${code}`}).`));
  });

  // Suppresses Next's banner, which prints URLs other than AUTH_URL.
  let isReady = false;
  if (server.stdout) {
    createInterface(server.stdout).on("line", (line) => {
      if (isReady || line.startsWith("{")) console.log(line);
    });
  }

  isReady = await waitUntilHealthy(config, shutdown.signal);
  if (isReady) await onReady();
  await shutdownStarted;
  if (shutdown.signal.reason instanceof SetupError) throw shutdown.signal.reason;
}

function spawnNext(config: Config, dev = false): ChildProcess {
  const address = ["--hostname", config.HOST, "--port", String(config.PORT)];
  const command = ["bin/next.mjs", dev ? "dev" : "start", ...address];
  return spawn(process.execPath, [...SERVER_NODE_FLAGS, ...command], {
    cwd: PACKAGE_ROOT,
    env: {
      ...process.env,
      ...toEnvironmentVariables(config),
      NODE_ENV: dev ? "development" : "production",
      // Stops Next from reloading .env, which would expand any "$" in a password.
      __NEXT_PROCESSED_ENV: "true",
    },
    // A separate process group, so that only this process sends it signals.
    detached: true,
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
}

/** Returns false if `shutdown` aborts first. */
export async function waitUntilHealthy(
  { HOST, PORT }: Pick<Config, "HOST" | "PORT">,
  shutdown: AbortSignal,
): Promise<boolean> {
  const host = LOOPBACK_BY_WILDCARD_HOST[HOST] ?? HOST;
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${PORT}/api/health`;
  const timeout = AbortSignal.timeout(START_TIMEOUT_MS);
  let failureCount = 0;
  while (!shutdown.aborted) {
    const response = await fetch(url, { signal: AbortSignal.any([shutdown, timeout]) }).catch(
      () => undefined,
    );
    if (response?.ok) return true;
    if (response) failureCount++;
    if (failureCount === MAX_FAILED_HEALTH_CHECK_COUNT || timeout.aborted) {
      const outcome = response
        ? `returned HTTP ${response.status} ${await response.text()}`
        : "did not respond";
      throw new SetupError(`The web server started, but /api/health ${outcome}.`);
    }
    await sleep(100);
  }
  return false;
}

/** Waits for the exit, because in-flight requests and jobs still need the database. */
async function stopWebServer(server: ChildProcess): Promise<void> {
  if (!server.kill("SIGTERM")) return;
  const timer = setTimeout(() => server.kill("SIGKILL"), STOP_TIMEOUT_MS);
  await once(server, "exit");
  clearTimeout(timer);
}

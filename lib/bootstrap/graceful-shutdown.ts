import { subscribe } from "node:diagnostics_channel";
import type { Server, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { trace, type TracerProvider } from "@opentelemetry/api";
import { SHUTDOWN_GRACE_MS } from "@/lib/platform/config/timeouts";
import { getInFlightTracker } from "@/lib/platform/jobs/in-flight-tracker";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { SECOND_MS } from "@/lib/shared/time/units";

/** The global in which Next looks for the `waitUntil` that `after()` calls. */
const REQUEST_CONTEXT = Symbol.for("@next/request-context");

/** An unreachable trace collector must not delay shutdown for longer. */
const FLUSH_TIMEOUT_MS = 2 * SECOND_MS;

/**
 * `trace.getTracerProvider` returns a proxy for the SDK's provider, whose type omits these methods.
 */
interface FlushableProvider extends TracerProvider {
  getDelegate?: () => FlushableProvider;
  forceFlush?: () => Promise<void>;
}

/** Exports the last batch of spans. It does nothing without an SDK. */
async function flushTraces(): Promise<void> {
  // Next ends a request's own span just after its response has closed.
  await sleep(1);
  const provider: FlushableProvider = trace.getTracerProvider();
  const flushed = (provider.getDelegate?.() ?? provider).forceFlush?.();
  await Promise.race([flushed?.catch(() => undefined), sleep(FLUSH_TIMEOUT_MS)]);
}

/**
 * On SIGINT or SIGTERM, stops accepting connections and jobs, and exits when in-flight work ends.
 * Next's own handler ignores jobs and waits for idle connections.
 */
export function registerShutdownHandlers(): void {
  const tracker = getInFlightTracker();
  const context = { waitUntil: (task: Promise<unknown>) => void tracker.track(task) };
  Object.assign(globalThis, { [REQUEST_CONTEXT]: { get: () => context } });

  // Next does not expose its `Server`, so it is captured from the first request.
  let server: Server | undefined;
  subscribe("http.server.request.start", (message) => {
    const request = message as { server: Server; response: ServerResponse };
    server = request.server;
    request.response.once("close", tracker.begin());
    if (!tracker.isStopping) return;
    // Otherwise a proxy would keep sending requests on this connection.
    request.response.setHeader("connection", "close");
    server.close();
  });

  async function stop(): Promise<void> {
    if (tracker.isStopping) return;
    server?.close();
    if (tracker.count > 0)
      getLogger().info({ inFlight: tracker.count }, "finishing work before stopping");
    setTimeout(() => {
      getLogger().error({ inFlight: tracker.count }, "stopped with work unfinished");
      process.exit(1);
    }, SHUTDOWN_GRACE_MS);
    await tracker.finish();
    await flushTraces();
    process.exit(0);
  }
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => void stop());
}

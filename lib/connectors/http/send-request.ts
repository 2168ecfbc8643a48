import { Agent, type Dispatcher } from "undici";
import { SECOND_MS } from "@/lib/shared/time/units";

interface OutgoingRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string;
}

interface RequestLimits {
  /** Covers connecting, sending and the whole body. */
  timeoutMs: number;
  maxBytes: number;
  /** Called immediately before the first byte is written, because the timer can fire late. */
  mayStart(): boolean;
}

export interface HttpSuccessResponse {
  kind: "success";
  status: number;
  /** Names are in lower case. */
  headers: NodeJS.Dict<string | string[]>;
  body: Buffer;
}

export type HttpExchangeResult =
  | HttpSuccessResponse
  /** A non-2xx status. Its body is discarded. */
  | { kind: "status"; status: number }
  /** No byte of the request was written, and none will be. */
  | { kind: "unsent"; code?: string }
  | { kind: "timeout" | "broken" | "too_large" };

/**
 * A request written while the server closes the connection has an unknown outcome. Servers commonly
 * keep an idle connection for 2 seconds or more, so the client closes it first.
 */
const KEEP_ALIVE_TIMEOUT_MS = 1.5 * SECOND_MS;

/** Use with `dispatch`, which follows no redirect and, unlike `fetch`, does not retry a 421. */
export function createDispatcher(): Dispatcher {
  return new Agent({
    pipelining: 1,
    allowH2: false,
    keepAliveTimeout: KEEP_ALIVE_TIMEOUT_MS,
    keepAliveMaxTimeout: KEEP_ALIVE_TIMEOUT_MS,
  });
}

/**
 * Sends a request at most once. undici calls `onRequestStart` on an open connection, after any TLS
 * handshake and just before it writes, so that call and not an error's code decides "unsent".
 */
export function sendRequestOnce(
  dispatcher: Dispatcher,
  { method, url, headers, body }: OutgoingRequest,
  limits: RequestLimits,
): Promise<HttpExchangeResult> {
  return new Promise((resolve) => {
    let started: Dispatcher.DispatchController | undefined;
    let hasEnded = false;
    let head: Pick<HttpSuccessResponse, "status" | "headers"> = { status: 0, headers: {} };
    let byteCount = 0;
    const chunks: Buffer[] = [];

    function settleResult(result: HttpExchangeResult): void {
      hasEnded = true;
      clearTimeout(timer);
      resolve(result);
    }
    function abortRequest(result: HttpExchangeResult, controller = started): void {
      settleResult(result);
      controller?.abort(new Error(`The request was aborted: ${result.kind}.`));
    }
    const timer = setTimeout(() => {
      abortRequest(started ? { kind: "timeout" } : { kind: "unsent", code: "ETIMEDOUT" });
    }, limits.timeoutMs);

    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        onRequestStart(controller) {
          // undici queues a running request again if it closes the connection for its own reasons.
          if (started) abortRequest({ kind: "broken" }, controller);
          else if (hasEnded || !limits.mayStart()) abortRequest({ kind: "unsent" }, controller);
          else started = controller;
        },
        onResponseStart(_controller, status, responseHeaders) {
          head = { status, headers: responseHeaders };
          // The body is still drained, within `limits`, so that the connection can be reused.
          if (status >= 300) resolve({ kind: "status", status });
        },
        onResponseData(_controller, chunk) {
          byteCount += chunk.length;
          if (byteCount > limits.maxBytes) abortRequest({ kind: "too_large" });
          else chunks.push(chunk);
        },
        onResponseEnd() {
          settleResult({ kind: "success", ...head, body: Buffer.concat(chunks) });
        },
        onResponseError(_controller, error: NodeJS.ErrnoException) {
          settleResult(started ? { kind: "broken" } : { kind: "unsent", code: error.code });
        },
      },
    );
  });
}

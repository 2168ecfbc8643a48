import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { DAY_MS } from "@/lib/shared/time/units";
import { FakeStripeError, type FakeStripeAccount } from "./fake-stripe-account";
import type { FakeStripeRoute } from "./fake-stripe-routes";
import type { FakeStripeResponse } from "./fake-stripe-state";

export interface FakeStripeFault {
  /** Whether the request takes effect. */
  isApplied: boolean;
  /** Sent in place of the route's response. */
  response: FakeStripeResponse;
  /** Whether the idempotency key replays `response` instead of the route's response. */
  isCached?: boolean;
}

/** `call` is a method and a path, as in "POST payment_intents/pi_1/confirm". */
interface FakeStripeServerOptions {
  routes: FakeStripeRoute[];
  getFault: (call: string) => FakeStripeFault | undefined | Promise<FakeStripeFault | undefined>;
  /** Awaited after the request has taken effect and before its response is sent. */
  beforeResponse?: (call: string, response: FakeStripeResponse) => Promise<void>;
}

export function createErrorResponse(status: number, error: object): FakeStripeResponse {
  return { status, text: JSON.stringify({ error: { type: "invalid_request_error", ...error } }) };
}

function dispatchCall(routes: FakeStripeRoute[], call: string, form: string): FakeStripeResponse {
  const route = routes.find(([pattern]) => pattern.test(call));
  if (!route) return createErrorResponse(404, { message: `No route matches ${call}.` });
  const [pattern, handle] = route;
  try {
    const body = handle(new URLSearchParams(form), pattern.exec(call)?.[1] ?? "");
    return { status: 200, text: JSON.stringify(body) };
  } catch (error) {
    if (!(error instanceof FakeStripeError)) throw error;
    return createErrorResponse(error.status, { message: error.message, ...error.details });
  }
}

/** Serves `routes` on loopback for the real SDK, with Stripe's idempotency keys. */
export async function startFakeStripeServer(
  { state, clock }: FakeStripeAccount,
  { routes, getFault, beforeResponse }: FakeStripeServerOptions,
): Promise<{ url: string; stop: () => Promise<void> }> {
  function executeCall(
    call: string,
    form: string,
    key: string | undefined,
    fault: FakeStripeFault | undefined,
  ): FakeStripeResponse {
    const request = call + form;
    const stored = key === undefined ? undefined : state.responses[key];
    if (stored && clock() < stored.storedAt + DAY_MS) {
      if (fault) return fault.response;
      return stored.request === request
        ? stored.response
        : createErrorResponse(400, { type: "idempotency_error" });
    }
    if (fault?.isApplied === false && !fault.isCached) return fault.response;
    const response = fault?.isApplied === false ? fault.response : dispatchCall(routes, call, form);
    if (key !== undefined) {
      const cachedResponse = fault?.isCached ? fault.response : response;
      state.responses[key] = { storedAt: clock(), request, response: cachedResponse };
    }
    return fault?.response ?? response;
  }

  async function handleRequest(request: IncomingMessage): Promise<FakeStripeResponse> {
    const [path = "", query = ""] = (request.url ?? "").split("?");
    const call = `${request.method} ${path.replace("/v1/", "")}`;
    const form = (await readText(request)) || query;
    const key = request.headers["idempotency-key"]?.toString();
    const response = executeCall(call, form, key, await getFault(call));
    await beforeResponse?.(call, response);
    return response;
  }

  const server = createServer({ keepAliveTimeout: 0 }, (request, serverResponse) => {
    void handleRequest(request)
      .catch((error: unknown) =>
        createErrorResponse(500, { type: "api_error", message: String(error) }),
      )
      .then((response) =>
        response === "reset"
          ? serverResponse.destroy()
          : serverResponse
              .writeHead(response.status, { "content-type": "application/json" })
              .end(response.text),
      );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      const closed = server[Symbol.asyncDispose]();
      server.closeAllConnections();
      await closed;
    },
  };
}

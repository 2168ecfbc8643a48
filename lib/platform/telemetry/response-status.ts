import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe } from "node:diagnostics_channel";
import type { ServerResponse } from "node:http";
import { createSingleton } from "@/lib/shared/singleton";

// A Next page can set its status only by throwing, as `notFound()` does, and the body of that
// response is empty without JavaScript. Pages therefore set the status on Node's own response.

const getResponseStorage = createSingleton(
  "response storage",
  () => new AsyncLocalStorage<ServerResponse>(),
);

/** Call once at start-up, so that `setResponseStatus` can find each request's response. */
export function trackResponses(): void {
  subscribe("http.server.request.start", (message) => {
    getResponseStorage().enterWith((message as { response: ServerResponse }).response);
  });
}

/** Its headers can be changed only outside a Suspense boundary, as for `setResponseStatus`. */
export function getNodeResponse(): ServerResponse | undefined {
  return getResponseStorage().getStore();
}

/** Must be called outside any Suspense boundary, which is before the headers are sent. */
export function setResponseStatus(status: number): void {
  const response = getNodeResponse();
  if (response) response.statusCode = status;
}

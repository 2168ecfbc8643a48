import { randomBytes } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { createSingleton } from "@/lib/shared/singleton";

/** A random name for each process, so that no client can supply the header. */
const getTargetHeaderName = createSingleton(
  "raw-target-header",
  () => `x-target-${randomBytes(16).toString("hex")}`,
);

/** Next normalizes URLs (`%20` becomes `+`), which would invalidate a signature over the target. */
export function recordRawRequestTargets(): void {
  subscribe("http.server.request.start", (message) => {
    const { headers, url } = (message as { request: IncomingMessage }).request;
    if (url?.startsWith("/api/studio/")) headers[getTargetHeaderName()] = url;
  });
}

/** The raw path and query, or Next's normalized form if the host does not expose it. */
export function getRawRequestTarget(request: Request): string {
  const { pathname, search } = new URL(request.url);
  return request.headers.get(getTargetHeaderName()) ?? pathname + search;
}

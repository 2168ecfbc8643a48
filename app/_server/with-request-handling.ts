import type { NextRequest } from "next/server";
import { getInFlightTracker } from "@/lib/platform/jobs/in-flight-tracker";
import { getLogger } from "@/lib/platform/telemetry/logger";
import { withRequestId } from "@/lib/platform/telemetry/request-id";
import { handleUnexpectedError } from "./http-errors";
import { isReadRequest } from "./read-body";
import { toResponse } from "./responses";
import { runJobsAfterResponse } from "./run-jobs-after-response";

export type RouteParams = NodeJS.Dict<string | string[]>;

export type RouteHandler = (
  request: NextRequest,
  segments: { params?: Promise<RouteParams> },
) => Promise<Response>;

/** Adds a request id, a log line and `no-store`, and converts exceptions to error responses. */
export function withRequestHandling(
  serve: (request: NextRequest, params: RouteParams) => Promise<Response>,
  { isPolled = false }: { isPolled?: boolean } = {},
): RouteHandler {
  return (request, segments) =>
    withRequestId(async (requestId) => {
      const startedAt = performance.now();
      const pendingResponse = serve(request, (await segments.params) ?? {}).catch(
        (error: unknown) => toResponse(request, handleUnexpectedError(error)),
      );
      const isWrite = !isReadRequest(request);
      // Shutdown must wait for a write even if its client has disconnected.
      if (isWrite) void getInFlightTracker().track(pendingResponse);
      runJobsAfterResponse({ isWrite }, pendingResponse);
      const response = await pendingResponse;
      response.headers.set("x-request-id", requestId);
      response.headers.set("cache-control", "no-store");
      if (isPolled && response.status < 500) return response;
      const { method, nextUrl } = request;
      const durationMs = Math.round(performance.now() - startedAt);
      // The query is not logged: it can contain an email address or a sign-in code.
      getLogger().info(
        { method, path: nextUrl.pathname, status: response.status, durationMs },
        "request",
      );
      return response;
    });
}

import { getCurrentRequestId } from "@/lib/platform/telemetry/request-id";
import type { Failure } from "@/lib/shared/result";
import { storeFormFlash } from "./form-flash";
import { getHttpStatus, renderErrorDocument } from "./http-errors";
import { isFormPost } from "./read-body";

/** `json` is the response body, unless a form post is redirected to `page`. */
interface RouteSuccess {
  json: unknown;
  page?: string;
  cookies?: string[];
}

export type RouteResult = Response | RouteSuccess | Failure;

export function createRedirectResponse(location: string): Response {
  // `location` is relative, so it is correct behind a reverse proxy.
  return new Response(null, { status: 303, headers: { location } });
}

/** Converts `result` to JSON, HTML or a redirect. On failure, `formValues` refill the form. */
export async function toResponse(
  request: Request,
  result: RouteResult,
  formValues?: unknown,
): Promise<Response> {
  // Copied, because the headers of a redirect or a fetched response are immutable.
  if (result instanceof Response) return new Response(result.body, result);
  if ("json" in result) {
    const { json, page, cookies = [] } = result;
    const response =
      page && isFormPost(request) ? createRedirectResponse(page) : Response.json(json);
    for (const cookie of cookies) response.headers.append("set-cookie", cookie);
    return response;
  }

  const referer = request.headers.get("referer") ?? "";
  if (formValues !== undefined && isFormPost(request) && URL.canParse(referer)) {
    return createRedirectResponse(await storeFormFlash(new URL(referer), result.error, formValues));
  }
  return createErrorResponse(request, result);
}

export function isHtmlRequest(request: Request): boolean {
  return request.headers.get("accept")?.includes("text/html") ?? false;
}

export function createErrorResponse(request: Request, failure: Failure): Response {
  const { error } = failure;
  const status = getHttpStatus(failure);
  if (!isHtmlRequest(request))
    return Response.json({ error, requestId: getCurrentRequestId() }, { status });
  const headers = { "content-type": "text/html; charset=utf-8" };
  return new Response(renderErrorDocument(failure), { status, headers });
}

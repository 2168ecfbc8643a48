import { createErrorResponse, isHtmlRequest, type RouteResult } from "@/app/_server/responses";
import type { CommandOrigin } from "@/lib/runtime/turn/turn-commands";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import { toFailure } from "@/lib/shared/result";
import { SECOND_MS } from "@/lib/shared/time/units";
import { getResultPath } from "./_result-path";
import { getPathAfterVerification } from "./_verification-return-path";

/** The chat page renders the same forms as other pages, so only `Referer` identifies it. */
export function getTurnOrigin(request: Request): CommandOrigin {
  const isInChat = URL.parse(request.headers.get("referer") ?? "")?.pathname === "/chat";
  return { isInChat, isInForm: !isInChat && isHtmlRequest(request) };
}

function getRedirectPath(request: Request, result: TurnResult): string {
  const resultPath = getResultPath(result);
  return result.tool?.id === "verify_identity"
    ? getPathAfterVerification(request.headers.get("referer"), resultPath)
    : resultPath;
}

/** HTTP 200 if the turn was stored, even with an error result. Otherwise HTTP 429. */
export function toTurnResponse(
  request: Request,
  result: TurnResult,
  isInChat = getTurnOrigin(request).isInChat,
): RouteResult {
  const error = result.status === "error" ? result.error : undefined;
  const isNotStored =
    error?.details?.limit === "messages" ||
    error?.code === "SESSION_BUSY" ||
    (error?.code === "RATE_SESSION_LIMIT" && isHtmlRequest(request));
  if (!error || !isNotStored)
    return { json: result, page: isInChat ? "/chat#latest" : getRedirectPath(request, result) };

  const response = isHtmlRequest(request)
    ? createErrorResponse(request, toFailure("RATE_LIMITED", error.message))
    : Response.json(result, { status: 429 });
  const retryAfterMs = error.details?.retryAfterMs;
  if (retryAfterMs)
    response.headers.set("retry-after", String(Math.ceil(retryAfterMs / SECOND_MS)));
  return response;
}

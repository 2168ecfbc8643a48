import {
  createErrorWithReason,
  createRuntimeError,
  type RuntimeError,
  type RuntimeErrorCode,
} from "@/lib/runtime/errors";
import type { SituationActions } from "@/lib/runtime/situations/situations";
import type { Json } from "@/lib/shared/json";
import type { HttpRequest } from "./http-request";
import { BODY_TOO_LARGE_MESSAGE, parseResponseBody } from "./parse-response-body";
import type { HttpExchangeResult, HttpSuccessResponse } from "./send-request";

export interface ApiCallFailure {
  ok: false;
  code: RuntimeErrorCode;
  /** Shown to staff. It contains neither the response body nor the URL. */
  reason: string;
  /** Whether the API may have acted on the request. */
  isUnknown: boolean;
  /** Whether a retry might succeed. */
  isRetryable: boolean;
  status?: number;
}

export type ApiCallSuccess = { ok: true; data: Json; actions?: SituationActions };

export type ApiCallResult = ApiCallSuccess | ApiCallFailure;

/** A failure that had no side effect and is not retryable. */
export function createDefiniteFailure(code: RuntimeErrorCode, reason: string): ApiCallFailure {
  return { ok: false, code, reason, isUnknown: false, isRetryable: false };
}

export function createUncertainFailure(
  code: RuntimeErrorCode,
  reason: string,
  isRetryable: boolean,
): ApiCallFailure {
  return { ok: false, code, reason, isUnknown: true, isRetryable };
}

/** The error that the customer sees. HTTP 429 is the API's rate limit, not a fault in their input. */
export function toRuntimeError({ code, status }: ApiCallFailure): RuntimeError {
  return status === 429
    ? createErrorWithReason(code, "Our records system is busy. Try again in a few minutes.")
    : createRuntimeError(code);
}

function createInvalidResponseFailure(error: string): ApiCallFailure {
  const reason = `The other system reported success, but its answer ${error}.`;
  return createUncertainFailure("TOOL_OUTPUT_SCHEMA_VIOLATION", reason, false);
}

function classifyHttpStatus(status: number): ApiCallFailure {
  const reason = `The other system answered with HTTP ${status}.`;
  if (status < 400) {
    return createUncertainFailure(
      "TOOL_REDIRECT_BLOCKED",
      `${reason} Redirects are not followed.`,
      false,
    );
  }
  if (status === 408) return createUncertainFailure("TOOL_TIMEOUT", reason, true);
  if (status >= 500) return createUncertainFailure("TOOL_SERVER_ERROR", reason, true);
  return createDefiniteFailure(
    status === 401 || status === 403 ? "AUTH_REJECTED" : "TOOL_REJECTED",
    reason,
  );
}

export function classifyHttpExchange(
  exchange: HttpExchangeResult,
  request: HttpRequest,
  credentials: string[],
): ApiCallResult {
  if (exchange.kind !== "success") return classifyHttpFailure(exchange);
  const body = parseResponseBody(exchange, request, credentials);
  return "error" in body ? createInvalidResponseFailure(body.error) : { ok: true, ...body };
}

/** Classifies an attempt that has no 2xx body. */
export function classifyHttpFailure(
  exchange: Exclude<HttpExchangeResult, HttpSuccessResponse>,
): ApiCallFailure {
  switch (exchange.kind) {
    case "status":
      return { ...classifyHttpStatus(exchange.status), status: exchange.status };
    case "unsent": {
      const cause = exchange.code ? ` (${exchange.code})` : "";
      const reason = `The other system could not be reached${cause}.`;
      return { ...createDefiniteFailure("TOOL_UNREACHABLE", reason), isRetryable: true };
    }
    case "timeout":
      return createUncertainFailure(
        "TOOL_TIMEOUT",
        "The other system did not answer in time.",
        true,
      );
    case "broken":
      return createUncertainFailure(
        "TOOL_UNREACHABLE",
        "The connection broke before a whole answer came.",
        true,
      );
    case "too_large":
      return createInvalidResponseFailure(BODY_TOO_LARGE_MESSAGE);
  }
}

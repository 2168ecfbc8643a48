import { setTimeout as sleep } from "node:timers/promises";
import { getLogger } from "@/lib/platform/telemetry/logger";
import type { TransportSendOptions } from "@/lib/runtime/journal/transport";
import { createCircuitBreakers } from "./circuit-breakers";
import {
  classifyHttpExchange,
  createDefiniteFailure,
  type ApiCallResult,
} from "./classify-response";
import { calculateBackoffMs, type HttpRequest } from "./http-request";
import { resolveCredential, type CredentialSources } from "./resolve-credential";
import { createDispatcher, sendRequestOnce } from "./send-request";

/** The client for a tool file's API. Returned data is not yet redacted. */
export interface ApiClient {
  /** Applies the request's retry policy and circuit breaker. */
  call(request: HttpRequest, sendOptions: TransportSendOptions): Promise<ApiCallResult>;
  /** Makes one attempt, ignoring the circuit breaker. */
  callOnce(request: HttpRequest): Promise<ApiCallResult>;
}

const DEADLINE_EXCEEDED_FAILURE = createDefiniteFailure(
  "TOOL_UNREACHABLE",
  "Its deadline passed before it could be sent.",
);
export const MISSING_API_KEY_FAILURE = createDefiniteFailure(
  "AUTH_REJECTED",
  "The API key's environment variable is not set.",
);

export function createApiClient(
  credentialSources: CredentialSources,
  clock: () => number,
): ApiClient {
  const dispatcher = createDispatcher();
  const executeWithBreaker = createCircuitBreakers();

  async function sendAttempt(request: HttpRequest, deadlineAt = Infinity): Promise<ApiCallResult> {
    const url = new URL(request.url);
    const credential = await resolveCredential(request.auth, url.origin, credentialSources);
    if (!credential) return MISSING_API_KEY_FAILURE;
    const headers = {
      accept: "application/json",
      "accept-encoding": "gzip",
      "user-agent": "Duebook",
      ...(request.body !== undefined && { "content-type": "application/json" }),
      ...request.headers,
      ...credential.headers,
    };
    const exchange = await sendRequestOnce(
      dispatcher,
      { method: request.method, url, headers, body: request.body },
      {
        timeoutMs: Math.max(0, Math.min(request.timeoutMs, deadlineAt - clock())),
        maxBytes: request.maxResponseBytes,
        mayStart: () => clock() < deadlineAt,
      },
    );
    return classifyHttpExchange(exchange, request, credential.secrets);
  }

  async function call(
    storedRequest: HttpRequest,
    { key, deadlineAt }: TransportSendOptions,
  ): Promise<ApiCallResult> {
    const { idempotencyHeader, retry, toolId } = storedRequest;
    const request = idempotencyHeader
      ? { ...storedRequest, headers: { ...storedRequest.headers, [idempotencyHeader]: key } }
      : storedRequest;
    let failure = DEADLINE_EXCEEDED_FAILURE;
    for (let attemptNumber = 1; clock() < deadlineAt; attemptNumber += 1) {
      const result = await executeWithBreaker(request, () => sendAttempt(request, deadlineAt));
      if (result.ok) return result;
      getLogger().warn(
        { toolId, attempt: attemptNumber, code: result.code, reason: result.reason },
        "API call failed",
      );
      // A definite failure must not replace an earlier attempt's unknown outcome.
      if (result.isUnknown || !failure.isUnknown) failure = result;
      const delayMs =
        calculateBackoffMs(retry, attemptNumber) * (retry.jitter ? 1 - Math.random() / 2 : 1);
      if (!result.isRetryable || attemptNumber >= retry.attempts || clock() + delayMs >= deadlineAt)
        break;
      await sleep(delayMs);
    }
    return failure;
  }

  return { call, callOnce: sendAttempt };
}

import { createErrorWithReason } from "@/lib/runtime/errors";
import type { Transport } from "@/lib/runtime/journal/transport";
import type { ToolFailure, ToolSuccess } from "@/lib/runtime/tools/tool";
import type { ApiClient } from "./api-client";
import { toRuntimeError, type ApiCallFailure, type ApiCallSuccess } from "./classify-response";
import { HTTP_TRANSPORT, HttpRequest } from "./http-request";
import { redactJson } from "./redact-json";

function toToolSuccess(
  { data, actions }: ApiCallSuccess,
  { hidden: redactionRules }: HttpRequest,
): ToolSuccess {
  return { ok: true, data: redactJson(data, redactionRules), actions };
}

function toToolFailure(failure: ApiCallFailure, { recovery }: HttpRequest): ToolFailure {
  const { code, status } = failure;
  if (status === undefined || !recovery?.statuses.includes(status)) {
    return { ok: false, error: toRuntimeError(failure) };
  }
  const error = createErrorWithReason(code, "That choice is no longer available.");
  return { ok: false, error, refresh: recovery.dependency };
}

/** Keeps the mapped headers for the same origin: without a tenant header, a 404 would prove nothing. */
function buildLookupRequest(request: HttpRequest, url: string): HttpRequest {
  const isSameApi = new URL(url).origin === new URL(request.url).origin;
  const headers = Object.entries(request.headers).filter(
    ([name]) => isSameApi && !/^(content|if)-/.test(name),
  );
  return { ...request, method: "GET", url, headers: Object.fromEntries(headers), body: undefined };
}

export function createHttpTransport(api: ApiClient): Transport {
  return {
    name: HTTP_TRANSPORT,

    async send(stored, sendOptions) {
      const request = HttpRequest.parse(stored);
      const result = await api.call({ ...request, isWrite: true }, sendOptions);
      if (result.ok) return { kind: "happened", output: toToolSuccess(result, request) };
      if (result.isUnknown) return { kind: "unknown", reason: result.reason };
      return { kind: "refused", failure: toToolFailure(result, request) };
    },

    async lookUp(stored, key) {
      const request = HttpRequest.parse(stored);
      const url = request.lookUpUrl?.replaceAll("{key}", encodeURIComponent(key));
      if (url === undefined) return { kind: "failed", reason: "The tool has no look-up." };
      const result = await api.callOnce(buildLookupRequest(request, url));
      if (result.ok) return { kind: "found", output: toToolSuccess(result, request) };
      return result.status === 404
        ? { kind: "not_found" }
        : { kind: "failed", reason: result.reason };
    },

    redact: (stored, data) => redactJson(data, HttpRequest.parse(stored).hidden),
  };
}

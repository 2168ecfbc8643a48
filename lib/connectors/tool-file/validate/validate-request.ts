import { calculateTotalTimeoutMs } from "@/lib/connectors/http/http-request";
import type { JsonPath } from "@/lib/connectors/http/json-schema/json-path";
import { MAX_TOOL_CALL_MS } from "@/lib/platform/config/timeouts";
import { SECOND_MS } from "@/lib/shared/time/units";
import { createScopedReporter, type DiagnosticReporter } from "../parse/diagnostic";
import type { ToolSpec } from "../parse/tool-file-schema";
import { getRetryPolicy, isWriteSpec } from "../parse/tool-set";
import { listUrlPlaceholders, validateUrlTemplate } from "./validate-url";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const FRAMING_HEADER =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|content-length|(transfer|content|accept)-encoding)$/;
const CREDENTIAL_HEADER = /^((proxy-)?authorization|cookie|(x-)?api-?key)$/;

/** Validates `request` and `reconcile`. */
export function validateRequestSpec(spec: ToolSpec, report: DiagnosticReporter): void {
  const { url, method, map, timeout_ms } = spec.request;
  if (validateEndpointUrl(spec.request, url, createScopedReporter(report, "request", "url")))
    validatePlaceholders(spec, report);
  validateHeaders(spec.request, createScopedReporter(report, "request"), Object.keys(map.headers));
  if (map.body && (method === "GET" || method === "HEAD")) {
    report(["request", "map", "body"], `A ${method} has no body. Use map.query.`);
  }
  if (calculateTotalTimeoutMs(timeout_ms, getRetryPolicy(spec)) > MAX_TOOL_CALL_MS) {
    report(
      ["request", "retry"],
      `The attempts and their pauses could take over ${MAX_TOOL_CALL_MS / SECOND_MS} seconds.`,
    );
  }
  validateReconcileSpec(spec, createScopedReporter(report, "reconcile"));
}

export function validateEndpointUrl(
  request: Pick<ToolSpec["request"], "auth" | "allow_insecure_http">,
  url: string,
  report: DiagnosticReporter,
): boolean {
  if (!validateUrlTemplate(url, report)) return false;
  if (/^http:/i.test(url) && request.auth.type !== "none" && !request.allow_insecure_http) {
    report([], "The credential would travel unencrypted. Use https, or set allow_insecure_http.");
  }
  return true;
}

function validatePlaceholders({ request }: ToolSpec, report: DiagnosticReporter): void {
  const used = listUrlPlaceholders(request.url);
  const mapped = Object.keys(request.map.path);
  for (const name of used.filter((each) => !mapped.includes(each))) {
    report(["request", "url"], `{${name}} has no value in request.map.path.`);
  }
  for (const name of mapped.filter((each) => !used.includes(each))) {
    report(["request", "map", "path", name], `The url has no {${name}}.`);
  }
}

export function validateHeaders(
  { auth, idempotency }: Pick<ToolSpec["request"], "auth" | "idempotency">,
  report: DiagnosticReporter,
  mapped: string[] = [],
): void {
  const usedNames = new Set(auth.type === "session" ? ["authorization"] : []);
  function validateHeader(headerName: string, at: JsonPath): void {
    const name = headerName.toLowerCase();
    if (!HEADER_NAME.test(name)) report(at, "Is not a valid header name.");
    else if (FRAMING_HEADER.test(name)) report(at, `Duebook sets ${headerName} itself.`);
    else if (usedNames.has(name)) report(at, `${headerName} is set twice.`);
    else if (at[0] !== "auth" && CREDENTIAL_HEADER.test(name)) {
      report(at, "A mapped header is stored with the request. Use request.auth for a credential.");
    }
    usedNames.add(name);
  }
  if (auth.type === "api-key") validateHeader(auth.header, ["auth", "header"]);
  if (idempotency) validateHeader(idempotency.header, ["idempotency", "header"]);
  for (const name of mapped) validateHeader(name, ["map", "headers", name]);
}

function validateReconcileSpec(spec: ToolSpec, report: DiagnosticReporter): void {
  if (!spec.reconcile) return;
  if (!isWriteSpec(spec)) {
    report([], "Only a write has an outcome to reconcile.");
    return;
  }
  const { lookup, settle_ms, resend_within_ms } = spec.reconcile;
  const { idempotency, timeout_ms } = spec.request;
  if (
    lookup &&
    validateEndpointUrl(spec.request, lookup.url, createScopedReporter(report, "lookup", "url"))
  ) {
    const names = new Set(listUrlPlaceholders(lookup.url));
    if (names.size !== 1 || !names.has("key")) {
      report(["lookup", "url"], "Must hold {key}, and no other placeholder.");
    }
  }
  if (lookup && !idempotency) {
    report(["lookup"], "The API never learns the key to look up. Add request.idempotency.");
  }
  if (settle_ms !== undefined && !lookup) {
    report(["settle_ms"], 'Says when "not found" counts, so it needs reconcile.lookup.');
  }
  if (resend_within_ms === undefined) return;
  const limitMs = calculateTotalTimeoutMs(timeout_ms, getRetryPolicy(spec));
  if (!idempotency) {
    report(
      ["resend_within_ms"],
      "With no key a resend is a second write. Add request.idempotency.",
    );
  } else if (resend_within_ms <= limitMs) {
    report(["resend_within_ms"], `Leaves no time to resend: one send can take ${limitMs} ms.`);
  }
}

import { buildRequestAuth } from "@/lib/connectors/http/external-tool";
import type { HttpRequest } from "@/lib/connectors/http/http-request";
import { getInputTitle } from "@/lib/connectors/http/json-schema/input-validator";
import {
  getValueAtPath,
  hasPathPrefix,
  toJsonPointer,
  withValueAtPath,
  type JsonPath,
} from "@/lib/connectors/http/json-schema/json-path";
import {
  MIN_SECRET_CHARS,
  REDACTION_MASK,
  redactJson,
  type RedactionRules,
} from "@/lib/connectors/http/redact-json";
import { getActorCustomer } from "@/lib/platform/context/actor";
import { createErrorWithReason, createRuntimeError } from "@/lib/runtime/errors";
import type { ToolFailure, ToolScope } from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import type { Json, JsonObject } from "@/lib/shared/json";
import { listMappingLeaves, type ValueMapping } from "../parse/mapping-schema";
import type { ToolSpec } from "../parse/tool-file-schema";
import { getRetryPolicy, listDependencyOwnedPaths } from "../parse/tool-set";
import { isSecretLeaf, type SecretTracedToolSet } from "../validate/trace-secrets";
import { createLeafResolver, type LeafResolver } from "./evaluate-mapping";
import { renderRequest } from "./render-request";

interface BuiltRequest {
  ok: true;
  request: HttpRequest;
  /** Returns the request with secrets masked, for staff. */
  redact(): JsonObject;
}

interface RequestBuilder {
  build(scope: ToolScope): BuiltRequest | ToolFailure;
  /** Returns the redaction rules for the request's response. */
  getRedactionRules(scope: ToolScope): RedactionRules;
}

/** The inputs that the customer neither supplies nor sees. */
export function listHiddenInputPaths(set: SecretTracedToolSet, spec: ToolSpec): JsonPath[] {
  return [...listDependencyOwnedPaths(spec), ...set.getSecrets(spec.id).inputs.values()];
}

function collectScalars(value: Json | undefined): string[] {
  if (value === undefined || value === null || typeof value === "boolean") return [];
  return typeof value === "object" ? Object.values(value).flatMap(collectScalars) : [String(value)];
}

function createMappingFailure(
  mapping: ValueMapping,
  spec: ToolSpec,
  hiddenPaths: JsonPath[],
): ToolFailure {
  if (mapping.source === "session") {
    const reason = "Your account's details can't be used for this. Please call us.";
    return { ok: false, error: createErrorWithReason("TOOL_REJECTED", reason) };
  }
  if (
    mapping.source !== "tool-input" ||
    hiddenPaths.some((path) => hasPathPrefix(mapping.path, path))
  ) {
    return { ok: false, error: createRuntimeError("TOOL_OUTPUT_SCHEMA_VIOLATION") };
  }
  const message = `"${getInputTitle(spec.tool.input_schema, mapping.path)}" needs a different value.`;
  return {
    ok: false,
    error: createInputError([{ pointer: toJsonPointer(mapping.path), message }]),
  };
}

/** Wraps the resolver to mask dependency values and the inputs in `hiddenPaths`. */
function createMaskingResolver(resolveLeaf: LeafResolver, hiddenPaths: JsonPath[]): LeafResolver {
  return (leaf) => {
    const value = resolveLeaf(leaf);
    if (value === undefined) return undefined;
    if (leaf.source === "dependency") return REDACTION_MASK;
    if (leaf.source !== "tool-input") return value;
    if (hiddenPaths.some((path) => hasPathPrefix(leaf.path, path))) return REDACTION_MASK;
    return hiddenPaths
      .filter((path) => hasPathPrefix(path, leaf.path))
      .map((path) => path.slice(leaf.path.length))
      .filter((path) => getValueAtPath(value, path) !== undefined)
      .reduce<Json>(
        (masked, path) => withValueAtPath(masked as JsonObject, path, REDACTION_MASK),
        value,
      );
  };
}

/** Precomputes the parts of the request that are the same for every invocation. */
export function createRequestBuilder(set: SecretTracedToolSet, spec: ToolSpec): RequestBuilder {
  const { method, map, circuit_breaker: breaker } = spec.request;
  const { recovery } = spec.behavior;
  const { names, paths, inputs } = set.getSecrets(spec.id);
  const hiddenPaths = listHiddenInputPaths(set, spec);
  const staticFields = {
    toolId: spec.id,
    method,
    idempotencyHeader: spec.request.idempotency?.header.toLowerCase(),
    timeoutMs: spec.request.timeout_ms,
    maxResponseBytes: spec.request.max_response_bytes,
    retry: getRetryPolicy(spec),
    breaker: { threshold: breaker.threshold, resetMs: breaker.reset_ms },
    outputSchema: spec.response.output_schema,
    recovery: recovery && { dependency: recovery.refresh_dependency, statuses: recovery.statuses },
    lookUpUrl: spec.reconcile?.lookup?.url,
  };
  const sentLeaves = [map.path, map.query, map.headers].flatMap((members) =>
    listMappingLeaves({ source: "object", members }),
  );
  const secretsSent = [...sentLeaves, ...listMappingLeaves(map.body)].filter(({ leaf }) =>
    isSecretLeaf(set, spec, leaf),
  );

  function getRedactionRules(scope: ToolScope): RedactionRules {
    const resolveLeaf = createLeafResolver(set, spec, scope);
    const secrets = secretsSent.flatMap(({ leaf, at }) => {
      // If the mapped input contains secret inputs, only those members are secret.
      const inner = [...inputs.values()].filter(
        (path) => leaf.source === "tool-input" && hasPathPrefix(path, leaf.path),
      );
      if (inner.length === 0) return [{ name: at.at(-1), value: resolveLeaf(leaf) }];
      return inner.map((path) => ({
        name: at.at(-1) ?? path.at(-1),
        value: getValueAtPath(scope.input, path),
      }));
    });
    // A secret shorter than `MIN_SECRET_CHARS` is redacted by its member name.
    const shortSecretNames = secrets
      .filter(({ value }) => collectScalars(value).some(({ length }) => length < MIN_SECRET_CHARS))
      .map(({ name }) => String(name));
    const values = secrets.flatMap(({ value }) => collectScalars(value));
    return { names: [...names, ...shortSecretNames], paths, values };
  }

  function build(scope: ToolScope): BuiltRequest | ToolFailure {
    const resolveLeaf = createLeafResolver(set, spec, scope);
    const rendered = renderRequest(spec.request, resolveLeaf);
    if ("unencodable" in rendered)
      return createMappingFailure(rendered.unencodable, spec, hiddenPaths);
    const { url, headers, body } = rendered;
    const request: HttpRequest = {
      ...staticFields,
      url,
      headers,
      body: body === undefined ? undefined : JSON.stringify(body),
      auth: buildRequestAuth(spec.request.auth, getActorCustomer(scope.actor).identity),
      hidden: getRedactionRules(scope),
    };
    function redact(): JsonObject {
      const maskedRequest = renderRequest(
        spec.request,
        createMaskingResolver(resolveLeaf, hiddenPaths),
      );
      if ("unencodable" in maskedRequest) return { method };
      // Headers are omitted, because a constant header can be an unrecognized credential.
      const body =
        maskedRequest.body && redactJson(maskedRequest.body, { names: [...names], paths });
      return { method, url: maskedRequest.url, body };
    }
    return { ok: true, request, redact };
  }

  return { build, getRedactionRules };
}

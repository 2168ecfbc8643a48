import { createHash, randomUUID } from "node:crypto";
import type { ApiClient } from "@/lib/connectors/http/api-client";
import { toRuntimeError } from "@/lib/connectors/http/classify-response";
import { getCustomerLockKey } from "@/lib/connectors/http/external-tool";
import { calculateTotalTimeoutMs, HTTP_TRANSPORT } from "@/lib/connectors/http/http-request";
import { createInputValidator } from "@/lib/connectors/http/json-schema/input-validator";
import { redactJson } from "@/lib/connectors/http/redact-json";
import type { Actor } from "@/lib/platform/context/actor";
import type { ReadTool, RemoteWriteTool, Tool } from "@/lib/runtime/tools/tool";
import type { Json } from "@/lib/shared/json";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import type { ToolSpec } from "../parse/tool-file-schema";
import {
  getRetryPolicy,
  isWriteSpec,
  listSelectionSpecs,
  resolveSelectionSpec,
} from "../parse/tool-set";
import type { SecretTracedToolSet } from "../validate/trace-secrets";
import { buildChoiceProvider, getSelectionItems, redactSensitiveId } from "./build-choice-provider";
import { buildConsumedReferences, buildDependency, buildSelectionEffects } from "./build-links";
import { createPreviewBuilder } from "./build-preview";
import { createRequestBuilder } from "./build-request";
import { listRequiredIdentityFields } from "./list-identity-fields";

type BaseToolFields = Omit<ReadTool, "kind" | "run">;

function buildBaseTool(set: SecretTracedToolSet, spec: ToolSpec): BaseToolFields {
  const { title = formatKeyAsLabel(spec.id), description = title, input_schema } = spec.tool;
  return {
    id: spec.id,
    title,
    description,
    inputSchema: input_schema,
    checkInput: createInputValidator(input_schema),
    dependencies: spec.depends_on.map((use) => buildDependency(set, spec, use)),
    needsIdentity: listRequiredIdentityFields(spec),
    consumes: buildConsumedReferences(set, spec),
    hints: { phrases: spec.trigger_hints, keywords: spec.keywords },
    identity: createHash("sha256").update(JSON.stringify(spec)).digest("base64url"),
  };
}

function buildReadTool(set: SecretTracedToolSet, spec: ToolSpec, api: ApiClient): ReadTool {
  const requests = createRequestBuilder(set, spec);
  const selection = resolveSelectionSpec(set, { tool: spec.id });
  const sensitive = listSelectionSpecs(set, spec.id).filter(({ id_sensitive }) => id_sensitive);

  function redactSensitiveIds(data: Json): Json {
    const copy = sensitive.length > 0 ? structuredClone(data) : data;
    for (const each of sensitive) {
      const items = getSelectionItems(each, copy);
      for (const [index, item] of items.entries()) items[index] = redactSensitiveId(each, item);
    }
    return copy;
  }

  return {
    ...buildBaseTool(set, spec),
    ...buildSelectionEffects(set, spec),
    kind: "read",
    chooser: selection && buildChoiceProvider(selection),
    async run(scope) {
      const built = requests.build(scope);
      if (!built.ok) return built;
      const result = await api.call(built.request, { key: randomUUID(), deadlineAt: Infinity });
      return result.ok ? result : { ok: false, error: toRuntimeError(result) };
    },
    show: (data, scope) => redactJson(redactSensitiveIds(data), requests.getRedactionRules(scope)),
  };
}

function buildWriteTool(set: SecretTracedToolSet, spec: ToolSpec): RemoteWriteTool {
  const requests = createRequestBuilder(set, spec);
  const buildPreview = createPreviewBuilder(set, spec);
  const { confirmation, effect } = spec.behavior;
  const getLockKey = (actor: Actor): string => getCustomerLockKey(actor, spec.id);
  const delivery = {
    transport: HTTP_TRANSPORT,
    timeLimitMs: calculateTotalTimeoutMs(spec.request.timeout_ms, getRetryPolicy(spec)),
    canLookUp: spec.reconcile?.lookup !== undefined,
    settleMs: spec.reconcile?.settle_ms,
    resendWithinMs: spec.reconcile?.resend_within_ms,
  };
  return {
    ...buildBaseTool(set, spec),
    kind: "remote_write",
    confirmationTtlMs: confirmation.required === false ? null : confirmation.ttl_ms,
    isDestructive: effect === "destructive",
    getLockKey,
    freeze(scope) {
      const built = requests.build(scope);
      if (!built.ok) return Promise.resolve(built);
      return Promise.resolve({
        ok: true,
        preview: buildPreview(scope),
        request: built.request,
        lockKey: getLockKey(scope.actor),
        delivery: { ...delivery, redacted: built.redact() },
      });
    },
  };
}

/** `spec` must have passed validation. */
export function buildTool(set: SecretTracedToolSet, spec: ToolSpec, api: ApiClient): Tool {
  return isWriteSpec(spec) ? buildWriteTool(set, spec) : buildReadTool(set, spec, api);
}

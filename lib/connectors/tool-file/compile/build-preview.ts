import { listSchemaPropertyNames } from "@/lib/connectors/http/json-schema/find-subschemas";
import { getValueAtPath, withValueAtPath } from "@/lib/connectors/http/json-schema/json-path";
import { redactJson } from "@/lib/connectors/http/redact-json";
import type { ToolScope } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { listMappingLeaves } from "../parse/mapping-schema";
import type { DependencySpec, ToolSpec } from "../parse/tool-file-schema";
import { resolveSelectionSpec } from "../parse/tool-set";
import type { SecretTracedToolSet } from "../validate/trace-secrets";
import { getItemLabel, redactSensitiveId } from "./build-choice-provider";
import { listHiddenInputPaths } from "./build-request";
import { createLeafResolver, evaluateMappingMembers } from "./evaluate-mapping";

/** A selection that supplies `car_token` has the key "car". */
function getChoicePreviewKey({ map, tool }: DependencySpec, preview: JsonObject): string {
  const input = String(map[0]?.input[0] ?? "choice");
  const name = input.replace(/(?<=.)([_-](token|id|key|ref)|Token|Id)$/, "");
  const key = /^(token|id)$/.test(name) ? "choice" : name;
  return Object.hasOwn(preview, key) ? `chosen_${tool}` : key;
}

/** Builds the confirmation preview: `confirmation.preview`, or by default the input and selections. */
export function createPreviewBuilder(
  set: SecretTracedToolSet,
  spec: ToolSpec,
): (scope: ToolScope) => JsonObject {
  const names = [...set.getSecrets(spec.id).names];
  const hiddenPaths = listHiddenInputPaths(set, spec);
  const order = listSchemaPropertyNames(spec.tool.input_schema, []);
  const choices = spec.depends_on.flatMap((dependency) => {
    const selection = resolveSelectionSpec(set, dependency);
    return selection ? [{ dependency, selection }] : [];
  });

  const { body, ...members } = spec.request.map;
  const sentLeaves = [
    body,
    ...Object.values(members).flatMap((each) => Object.values(each)),
  ].flatMap((each) => listMappingLeaves(each));

  /** A schema may accept undeclared inputs. One that is not sent must not appear as approved. */
  const isUsed = (name: string): boolean =>
    order.includes(name) ||
    sentLeaves.some(({ leaf }) => leaf.source === "tool-input" && (leaf.path[0] ?? name) === name);

  function buildDefaultPreview({ input, picked }: ToolScope): JsonObject {
    const usedInput = Object.fromEntries(Object.entries(input).filter(([name]) => isUsed(name)));
    const visibleInput = hiddenPaths.reduce<JsonObject>(
      (rest, path) => withValueAtPath(rest, path, undefined),
      usedInput,
    );
    const first = order.filter((name) => Object.hasOwn(visibleInput, name));
    const preview = { ...Object.fromEntries(first.map((name) => [name, null])), ...visibleInput };
    for (const { dependency, selection } of choices) {
      const item = getValueAtPath(picked, [dependency.tool]);
      if (item !== undefined)
        preview[getChoicePreviewKey(dependency, preview)] = getItemLabel(selection, item);
    }
    return preview;
  }

  return (scope) => {
    const { preview } = spec.behavior.confirmation;
    if (!preview) return buildDefaultPreview(scope);
    const picked = { ...scope.picked };
    for (const { dependency, selection } of choices) {
      const item = getValueAtPath(picked, [dependency.tool]);
      if (item !== undefined) picked[dependency.tool] = redactSensitiveId(selection, item);
    }
    const resolveLeaf = createLeafResolver(set, spec, { ...scope, picked });
    // Validation rejects a directly mapped secret, but a mapped object may still contain one.
    return evaluateMappingMembers(preview, (leaf) => {
      const value = resolveLeaf(leaf);
      return value && redactJson(value, { names });
    });
  };
}

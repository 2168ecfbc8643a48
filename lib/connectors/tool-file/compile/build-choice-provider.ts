import { getValueAtPath } from "@/lib/connectors/http/json-schema/json-path";
import { redactJson } from "@/lib/connectors/http/redact-json";
import type { ChoiceProvider } from "@/lib/runtime/tools/tool";
import type { Json } from "@/lib/shared/json";
import type { ResolvedSelectionSpec } from "../parse/tool-set";

/** Returns undefined for an absent value, null, "", an array or an object. */
function toScalarText(value: Json | undefined): string | undefined {
  return value === undefined || typeof value === "object" ? undefined : String(value) || undefined;
}

/** An API may omit an empty array. */
export function getSelectionItems(
  { items_path }: Pick<ResolvedSelectionSpec, "items_path">,
  data: Json,
): Json[] {
  const items = getValueAtPath(data, items_path);
  return Array.isArray(items) ? items : [];
}

/** A sensitive id may also occur elsewhere in `item`, such as in a URL. */
export function redactSensitiveId(
  { id_sensitive, id_path }: ResolvedSelectionSpec,
  item: Json,
): Json {
  const id = id_sensitive ? toScalarText(getValueAtPath(item, id_path)) : undefined;
  return id === undefined ? item : redactJson(item, { values: [id] });
}

export function getItemLabel(selection: ResolvedSelectionSpec, item: Json): string {
  return (
    toScalarText(getValueAtPath(redactSensitiveId(selection, item), selection.label_path)) ??
    "Unnamed"
  );
}

export function buildChoiceProvider(selection: ResolvedSelectionSpec): ChoiceProvider {
  const { id_path, match } = selection;
  const normalizeValue = (value: Json | undefined): string | undefined =>
    toScalarText(value)?.trim().toLowerCase();
  return {
    question: "Choose one.",
    choices: (data) =>
      getSelectionItems(selection, data)
        .filter((item) => toScalarText(getValueAtPath(item, id_path)) !== undefined)
        .map((item) => ({ item, label: getItemLabel(selection, item) })),
    matches:
      match &&
      ((item, input) => {
        const expected = normalizeValue(getValueAtPath(input, match.input_path));
        return expected
          ? expected === normalizeValue(getValueAtPath(item, match.item_path))
          : undefined;
      }),
  };
}

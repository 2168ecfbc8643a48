import { isJsonObject, type Json } from "@/lib/shared/json";

/**
 * Coerces form or query text to its schema's type. Invalid text is left for validation to report.
 */
export function parseTextBySchema(text: string, schema: Json | undefined): Json {
  const { type, items } = isJsonObject(schema) ? schema : {};
  const types = [type].flat();
  if (types.includes("string")) return text;
  if (types.includes("array")) {
    return text
      .split(/\r?\n/)
      .flatMap((line) => (line.trim() ? [parseTextBySchema(line.trim(), items)] : []));
  }
  if (types.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  const isNumeric = types.includes("number") || types.includes("integer");
  return isNumeric && /^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text;
}

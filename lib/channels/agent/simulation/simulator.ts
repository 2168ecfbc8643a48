import type { ToolContext } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";

/**
 * Returns a built-in tool's reply without running the tool. `input` has passed the tool's schema.
 * A simulator may read settings, services and working hours, and no other table.
 */
export type ToolSimulator = (
  input: JsonObject,
  context: ToolContext,
) => JsonObject | Promise<JsonObject>;

/** Real references contain no vowel after the prefix, so this one matches no record. */
export function getSampleReference(prefix: string): string {
  return `${prefix}-TEST0001`;
}

import type { Tool } from "@/lib/runtime/tools/tool";
import type { DiagnosticReporter } from "../parse/diagnostic";
import { BOOKING_TOOL_IDS, PROTECTED_TOOL_IDS, REPLACEABLE_TOOL_IDS } from "./reserved-tool-ids";

/** `ids` has one entry for each of the file's tools, undefined where it has no id. */
export function validateToolIds(
  ids: (string | undefined)[],
  others: Tool[],
  report: DiagnosticReporter,
): void {
  const reserved = [...PROTECTED_TOOL_IDS, ...others.map(({ id }) => id)];
  const firstIndexes = new Map<string, number>();
  for (const [index, id] of ids.entries()) {
    if (id === undefined) continue;
    const firstIndex = firstIndexes.getOrInsert(id, index);
    if (firstIndex < index) {
      report([index, "id"], `"${id}" is already the id of tools[${firstIndex}].`);
    } else if (reserved.includes(id) && !REPLACEABLE_TOOL_IDS.includes(id)) {
      report([index, "id"], `Duebook has a tool "${id}" that cannot be replaced.`);
    }
  }
  const first = ids.findIndex((id) => id !== undefined && BOOKING_TOOL_IDS.includes(id));
  const missing = BOOKING_TOOL_IDS.filter((id) => !ids.includes(id));
  if (first >= 0 && missing.length > 0) {
    const cause = `The booking tools are replaced as a whole set. Missing: ${missing.join(", ")}.`;
    report([first, "id"], cause);
  }
}

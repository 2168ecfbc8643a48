import { isPointerWithin, listInputFields } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { TurnReply } from "@/lib/runtime/turn/turn-result";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { CHOICE_PARAMETER } from "./agent-tools";

/** Keeps a reply under Studio's default limit of 2,000 characters. */
const MAX_REPLY_OPTIONS = 20;
const MAX_LABEL_CHARS = 120;

function describeMissingInputs(tool: Tool, missing: string[]): string {
  const fields = listInputFields(tool).filter(({ pointer }) =>
    missing.some((each) => isPointerWithin(pointer, each)),
  );
  const titles = fields.map(({ pointer, schema }) =>
    typeof schema.title === "string" ? schema.title : formatKeyAsLabel(pointer.slice(1)),
  );
  return `Please give this, along with everything so far: ${titles.join("; ")}.`;
}

function formatIncompleteReply(
  tool: Tool,
  result: Exclude<TurnReply, { status: "completed" }>,
): JsonObject {
  switch (result.status) {
    case "needs_input": {
      const missing = result.missing.map((pointer) => pointer.slice(1));
      return { next_step: result.message ?? describeMissingInputs(tool, result.missing), missing };
    }
    case "needs_selection": {
      const { options } = result.selection;
      // Samples `options` evenly, so that late slots are included.
      const stride = Math.ceil(options.length / MAX_REPLY_OPTIONS);
      return {
        next_step: result.message,
        options: options
          .filter((_option, index) => index % stride === 0)
          .map(({ id, label }) => ({
            label: label.slice(0, MAX_LABEL_CHARS),
            [CHOICE_PARAMETER]: id,
          })),
      };
    }
    case "needs_confirmation":
      return {
        next_step:
          "The details have changed, so nothing was done yet. Go over them, then ask again.",
        details: result.confirmation.preview,
      };
    case "error": {
      const { reference, current } = result.error.details ?? {};
      return { reference, ...current, next_step: result.error.message };
    }
  }
}

/** The name of the reply's boolean success field. */
export function getSuccessField(tool: Tool): string {
  return tool.spoken?.flag ?? "done";
}

/** Converts `result` to flat fields, any of which the agent may read aloud. */
export function formatAgentReply(tool: Tool, result: TurnReply): JsonObject {
  const flag = getSuccessField(tool);
  if (result.status === "error" && result.error.code === "TOOL_EXECUTION_UNCERTAIN") {
    // The success field is omitted: on `false`, an agent would report a failure or retry.
    return { outcome: "unknown", ...formatIncompleteReply(tool, result) };
  }
  if (result.status !== "completed")
    return { [flag]: false, ...formatIncompleteReply(tool, result) };
  const data = tool.spoken?.shorten?.(result.data) ?? result.data;
  const fields = isJsonObject(data) ? data : { result: data };
  return tool.kind === "read"
    ? { next_step: result.message, ...fields }
    : { [flag]: true, ...fields };
}

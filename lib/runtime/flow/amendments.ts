// Applies the values that a user entered on a preview. See `LocalWriteTool.amendableInput`.
import { z } from "zod";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import type { ToolInvocation } from "../errors";
import type { FrozenWrite, Tool } from "../tools/tool";
import type { FlowOperation } from "./flow";

const NoAmendments = z.strictObject({}, "That preview cannot be edited.");

export function parseAmendments(
  tool: Tool,
  amendments: Record<string, string>,
): z.ZodSafeParseResult<JsonObject> {
  const schema = tool.kind === "local_write" ? tool.amendableInput : undefined;
  return (schema ?? NoAmendments).safeParse(amendments);
}

export function amendInvocation(invocation: ToolInvocation, values?: JsonObject): ToolInvocation {
  return { ...invocation, arguments: { ...invocation.arguments, ...values } };
}

/** A flow that resumes after a failed write reads `input` and `origin`. */
export function amendOperation(operation: FlowOperation, values: JsonObject): FlowOperation {
  const { input, origin } = operation;
  return { ...operation, input: { ...input, ...values }, origin: amendInvocation(origin, values) };
}

export function amendWrite(write: FrozenWrite, values: JsonObject): FrozenWrite {
  const { request, preview } = write;
  return {
    ...write,
    request: isJsonObject(request) ? { ...request, ...values } : request,
    preview: { ...preview, ...values },
  };
}

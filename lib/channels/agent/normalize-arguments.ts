import pointers from "jsonpointer";
import { INTAKE_KEYS } from "@/lib/features/booking";
import { parseTextBySchema } from "@/lib/runtime/tools/coerce-input";
import { listInputFields } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { Json, JsonObject } from "@/lib/shared/json";
import { maskMessage } from "@/lib/shared/text/message/mask-message";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";
import { parseClockTime } from "@/lib/shared/text/message/parse-time";
import { parseSpokenDigits } from "@/lib/shared/text/parse-digits";

/** Converts "10:00 AM" or "15:00:00" to HH:MM. Other text is left for the tool to reject. */
function normalizeClockTime(text: string): string {
  if (/^\d\d?:\d\d$/.test(text)) return text;
  return parseClockTime(toCanonicalText(text)) ?? text;
}

function normalizePhoneNumber(text: string): string {
  const digits = /[a-z]/i.test(text) ? parseSpokenDigits(text.replace(/^plus\b/i, "")) : null;
  return digits === null ? text : `${/^(plus|\+)/i.test(text) ? "+" : ""}${digits}`;
}

/** Masks secrets before the runtime stores the argument in a session, the journal or a request. */
const redactArgument = (text: string): string => maskMessage(text, null);

/** Applies to built-in tools only. */
const NORMALIZERS_BY_POINTER: NodeJS.Dict<(text: string) => string> = {
  "/time": normalizeClockTime,
  "/earliest_time": normalizeClockTime,
  "/before_time": normalizeClockTime,
  "/phone": normalizePhoneNumber,
  "/reason": redactArgument,
  "/notes": redactArgument,
  ...Object.fromEntries(
    INTAKE_KEYS.filter((key) => key !== "date_of_birth").map((key) => [
      `/answers/${key}`,
      redactArgument,
    ]),
  ),
};

/**
 * Keeps the arguments that match the tool's user-supplied inputs, and coerces their types. Models
 * add unknown fields, set unused ones to null or "", and quote numbers.
 */
export function normalizeAgentArguments(tool: Tool, rawArguments: JsonObject): JsonObject {
  const input: JsonObject = {};
  for (const { pointer, schema, required } of listInputFields(tool)) {
    const value = pointers.get(rawArguments, pointer) as Json | undefined;
    if (value === undefined || value === null) continue;
    if (typeof value !== "string") {
      const isText = schema.type === "string" && typeof value === "number";
      pointers.set(input, pointer, isText ? String(value) : value);
    } else if (
      value.trim() !== "" ||
      (required && schema.format === undefined && tool.kind === "read")
    ) {
      const normalizeValue = tool.isBuiltIn ? NORMALIZERS_BY_POINTER[pointer] : undefined;
      pointers.set(
        input,
        pointer,
        parseTextBySchema(normalizeValue?.(value.trim()) ?? value.trim(), schema),
      );
    }
  }
  return input;
}

import pointers from "jsonpointer";
import { toFieldName } from "@/app/_components/result/tool-form";
import { getApplication } from "@/lib/bootstrap/application";
import { toExpectedGrants } from "@/lib/features/billing";
import { parseTextBySchema } from "@/lib/runtime/tools/coerce-input";
import { listInputFields } from "@/lib/runtime/tools/input-fields";
import { isJsonObject } from "@/lib/shared/json";

function tryParseJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : {};
  } catch {
    return text;
  }
}

/**
 * A `datetime-local` value has no offset. Invalid text is left for the tool's validation to report.
 */
function withUtcOffset(local: string, timeZone: unknown): string {
  try {
    return Temporal.PlainDateTime.from(local)
      .toZonedDateTime(String(timeZone))
      .toString({ timeZoneName: "never" });
  } catch {
    return local.trim();
  }
}

/**
 * A form submits existing arguments as JSON in `arguments`, and each new value in a field such as
 * `arguments.date`. An empty field removes that argument, unless its existing value is the empty
 * string, which makes the tool validate it.
 */
export function parseInvocationForm(form: Record<string, unknown>): unknown {
  const known = tryParseJson(form.arguments);
  if (!isJsonObject(known)) return form;
  const tool = getApplication().catalog.tools.get(String(form.tool));
  for (const { pointer, schema } of tool ? listInputFields(tool) : []) {
    const fieldValue = form[toFieldName(pointer)];
    if (typeof fieldValue !== "string") continue;
    const text =
      schema.format === "date-time" ? withUtcOffset(fieldValue, form.timeZone) : fieldValue.trim();
    // `pointers.set` creates missing parents, so skip an empty value and a parent that is not an
    // object.
    const parent: unknown = pointers.get(known, pointer.slice(0, pointer.lastIndexOf("/")));
    if (parent === undefined ? text === "" : !isJsonObject(parent)) continue;
    if (text === "" && pointers.get(known, pointer) === "") continue;
    pointers.set(known, pointer, text === "" ? undefined : parseTextBySchema(text, schema));
  }
  return {
    tool: form.tool,
    nonce: form.nonce,
    arguments: known,
    expectedGrants: toExpectedGrants(form.accountId),
  };
}

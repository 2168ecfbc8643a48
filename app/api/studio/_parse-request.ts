import { isFormPost, parseFormData } from "@/app/_server/read-body";
import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/shared/json";

function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Arrays and objects arrive as JSON text. Other values stay strings, to keep leading zeros. */
function parseFields(fields: Iterable<[string, unknown]>): JsonObject {
  return Object.fromEntries(
    [...fields].map(([name, value]) => {
      if (typeof value !== "string" || value === "null") return [name, null];
      return [name, /^[[{]/.test(value) ? (parseJson(value) ?? value) : value];
    }),
  );
}

/** Returns null if `body` is not a JSON object. */
export function parseJsonObject(body: Buffer): JsonObject | null {
  const value = parseJson(body.toString());
  return isJsonObject(value) ? value : null;
}

async function parseBody(request: Request, body: Buffer<ArrayBuffer>): Promise<JsonObject | null> {
  if (body.length === 0) return {};
  if (!isFormPost(request)) return parseJsonObject(body);
  const form = await parseFormData(request, body);
  return form && parseFields(form);
}

/** Merges the signed query in `target` with `body`. Returns null if the result is invalid. */
export async function parseToolArguments(
  request: Request,
  target: string,
  body: Buffer<ArrayBuffer>,
): Promise<JsonObject | null> {
  const bodyArguments = await parseBody(request, body);
  const toolArguments = bodyArguments && {
    ...parseFields(new URL(target, request.url).searchParams),
    ...bodyArguments,
  };
  return validateStorableJson(toolArguments) ? null : toolArguments;
}

import type { JsonPointer } from "@/lib/runtime/tools/tool";
import { isJsonObject, type Json, type JsonObject } from "@/lib/shared/json";

/** Property names and array indexes. */
export type JsonPath = (string | number)[];

const SEGMENT_PATTERN = /\.([\p{L}\p{N}_@$:-]+)|\[(\d+)\]|\['([^']+)'\]|\["([^"]+)"\]/guy;

/** Writing through these segments would modify an object's prototype. */
const FORBIDDEN_SEGMENTS = ["__proto__", "constructor", "prototype"];

/** Parses `$`, `$.a.b`, `$.a[0]` and `$['a b']`. */
export function parseJsonPath(text: string): JsonPath | undefined {
  const steps = [...text.slice(1).matchAll(SEGMENT_PATTERN)];
  if (`$${steps.map(([step]) => step).join("")}` !== text) return undefined;
  const path = steps.map(
    ([, name, index, single, double]) => name ?? single ?? double ?? Number(index),
  );
  return path.some((step) => FORBIDDEN_SEGMENTS.includes(String(step))) ? undefined : path;
}

/** Formats `path` like `tools[0].request.url`, prefixed by `start`. */
export function formatJsonPath(path: JsonPath, start = "$"): string {
  const steps = path.map((step) =>
    typeof step === "string" && /^[\w-]+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return (start + steps.join("")).replace(/^\./, "");
}

export function toJsonPointer(path: JsonPath): JsonPointer {
  return path
    .map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`)
    .join("");
}

export function hasPathPrefix(path: JsonPath, start: JsonPath): boolean {
  return start.every((step, index) => path[index] === step);
}

/** Whether either path is a prefix of the other. */
export function hasPathOverlap(one: JsonPath, other: JsonPath): boolean {
  return hasPathPrefix(one, other) || hasPathPrefix(other, one);
}

export function stripArrayIndexes(path: JsonPath): string[] {
  return path.filter((step) => typeof step === "string");
}

export function getValueAtPath(data: Json | undefined, path: JsonPath): Json | undefined {
  let value = data;
  for (const step of path) {
    if (typeof step === "number") value = Array.isArray(value) ? value[step] : undefined;
    else value = isJsonObject(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

/** Returns a copy of `data` with `value` at `path`. An undefined `value` removes the member. */
export function withValueAtPath(
  data: JsonObject,
  path: JsonPath,
  value: Json | undefined,
): JsonObject {
  const [step, ...rest] = path;
  if (step === undefined) return data;
  const inner = getValueAtPath(data, [step]);
  if (value === undefined && getValueAtPath(inner, rest) === undefined) return data;
  const member =
    rest.length === 0 ? value : withValueAtPath(isJsonObject(inner) ? inner : {}, rest, value);
  const members = Object.entries({ ...data, [step]: member });
  return Object.fromEntries(members.filter(([, each]) => each !== undefined));
}

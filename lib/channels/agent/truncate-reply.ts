import { isJsonObject, type Json, type JsonObject } from "@/lib/shared/json";

/** Studio's default limit, at which it truncates a reply mid-sentence. */
export const MAX_REPLY_CHARS = 2000;

/** Reserves characters for `actions` and `shortened`. */
const BUDGET_CHARS = MAX_REPLY_CHARS - 160;

/** Truncated last, because a caller can accept any returned offer and must hear its disclosure. */
const PRIORITY_FIELDS = ["offers", "next_step"];

/** An external result can have thousands of fields, which would be slow to remove individually. */
const MAX_FIELDS = 40;

const getJsonLength = (value: Json | undefined): number => JSON.stringify(value ?? null).length;

function findLargestField(object: JsonObject, keys = Object.keys(object)): string | undefined {
  return keys.toSorted(
    (one, other) => getJsonLength(object[other]) - getJsonLength(object[one]),
  )[0];
}

/** Returns a shorter `value`, or undefined if it should be removed. */
function truncateValue(value: Json | undefined, key: string): Json | undefined {
  if (typeof value === "string") {
    const start = value.slice(0, value.length * 0.75).replace(/\p{Surrogate}$/u, "");
    return value.length > 80 ? `${start}…` : undefined;
  }
  if (Array.isArray(value)) {
    // Removes every fourth option instead of the tail, so that late slots remain.
    if (key === "options" && value.length > 3)
      return value.filter((_each, index) => index % 4 !== 2);
    if (value.length > 1) return value.slice(0, value.length * 0.9);
    const onlyItem = truncateValue(value[0], "");
    return onlyItem === undefined ? undefined : [onlyItem];
  }
  if (!isJsonObject(value)) return undefined;
  const longest = findLargestField(value);
  return longest === undefined ? undefined : truncateField(value, longest);
}

function truncateField(object: JsonObject, key: string): JsonObject {
  const { [key]: value, ...rest } = object;
  const shorter = truncateValue(value, key);
  return shorter === undefined ? rest : { ...object, [key]: shorter };
}

/** Deduplicates long strings, such as a disclosure shared by offers, and applies `MAX_FIELDS`. */
function compactReply(reply: JsonObject): JsonObject {
  const seenStrings = new Set<string>();
  return JSON.parse(JSON.stringify(reply), (key, value: Json) => {
    if (isJsonObject(value)) return Object.fromEntries(Object.entries(value).slice(0, MAX_FIELDS));
    if (typeof value !== "string" || value.length < 100) return value;
    if (seenStrings.has(value)) return `The same ${key} as above.`;
    seenStrings.add(value);
    return value;
  }) as JsonObject;
}

/**
 * Truncates the largest fields until `reply` fits, which preserves the success field and
 * `reference`.
 */
export function truncateReply(reply: JsonObject): JsonObject {
  if (getJsonLength(reply) <= BUDGET_CHARS) return reply;
  let truncated = compactReply(reply);
  while (getJsonLength(truncated) > BUDGET_CHARS) {
    const expendableKeys = Object.keys(truncated).filter(
      (key) => !PRIORITY_FIELDS.includes(key) && getJsonLength(truncated[key]) > 100,
    );
    truncated = truncateField(
      truncated,
      findLargestField(truncated, expendableKeys) ?? findLargestField(truncated) ?? "",
    );
  }
  return { ...truncated, shortened: "Some of this was left out for length." };
}

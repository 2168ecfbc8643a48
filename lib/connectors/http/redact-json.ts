import { z } from "zod";
import type { Json } from "@/lib/shared/json";

export const RedactionRules = z.object({
  /** Members with these names, at any depth. */
  names: z.array(z.string()),
  /** Members at these paths, which omit array indexes. */
  paths: z.array(z.array(z.string())),
  /** Secret values, under any name. */
  values: z.array(z.string()),
});
export type RedactionRules = z.infer<typeof RedactionRules>;

/** Replaces a secret. It needs no URL encoding. */
export const REDACTION_MASK = "(hidden)";

/** Shorter secrets would match by chance, as a whole value and as a substring respectively. */
export const MIN_SECRET_CHARS = 4;
const MIN_SUBSTRING_SECRET_CHARS = 8;

export function maskSecretSubstrings(text: string, secrets: string[]): string {
  return secrets
    .filter((secret) => secret.length >= MIN_SUBSTRING_SECRET_CHARS)
    .reduce((masked, secret) => masked.replaceAll(secret, REDACTION_MASK), text);
}

/** Returns a copy of `data` without the members and values that the rules match. */
export function redactJson(data: Json, redactionRules: Partial<RedactionRules>): Json {
  const { names = [], paths = [], values = [] } = redactionRules;
  if (names.length + paths.length + values.length === 0) return data;
  const secrets = new Set(values.filter(({ length }) => length >= MIN_SECRET_CHARS));
  const isSecret = (value: Json): boolean =>
    typeof value !== "object" && secrets.has(String(value));

  function redactValue(value: Json, currentPaths: string[][]): Json {
    if (typeof value === "string") return maskSecretSubstrings(value, values);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      return value.filter((item) => !isSecret(item)).map((item) => redactValue(item, currentPaths));
    }
    const members = Object.entries(value).flatMap(([key, member]) => {
      if (member === undefined || names.includes(key) || isSecret(key) || isSecret(member)) {
        return [];
      }
      const childPaths = currentPaths
        .filter(([first]) => first === key)
        .map((path) => path.slice(1));
      return childPaths.some(({ length }) => length === 0)
        ? []
        : [[key, redactValue(member, childPaths)] as const];
    });
    return Object.fromEntries(members);
  }

  return isSecret(data) || paths.some(({ length }) => length === 0)
    ? null
    : redactValue(data, paths);
}

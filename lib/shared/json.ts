export type Json = string | number | boolean | null | Json[] | JsonObject;

/** An `undefined` member stands for an absent one, as `JSON.stringify` treats it. */
export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

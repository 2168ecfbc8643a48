import { z } from "zod";

/** A same-origin redirect target. Any other value is parsed as "/". */
export const LocalPath = z
  .string()
  .max(500)
  .regex(/^\/(?![/\\])[!-[\]-~]*$/)
  .refine((path) => !new URL(path, "http://localhost").pathname.startsWith("//"))
  .catch("/");

export function withQuery(path: string, query: Record<string, string>): string {
  return `${path}?${new URLSearchParams(query).toString()}`;
}

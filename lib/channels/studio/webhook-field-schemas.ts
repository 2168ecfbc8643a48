import { z } from "zod";

/** Truncates to `maxChars`, and removes the characters that PostgreSQL cannot store. */
export function createWebhookTextSchema(maxChars: number): z.ZodType<string> {
  return z.string().transform((text) => text.slice(0, maxChars).replace(/[\0\p{Surrogate}]/gu, ""));
}

/** An absent or invalid value becomes undefined, so that the other fields are still parsed. */
export function toLenientSchema<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

export const WebhookLabel = toLenientSchema(createWebhookTextSchema(60));

export const CallDirection = toLenientSchema(z.enum(["inbound", "outbound"]));

/** A smaller timestamp is in seconds: in milliseconds it would be before 1973. */
const MAX_UNIX_SECONDS = 1e11;
const YEAR_3000_MS = Date.UTC(3000, 0);

/** An ISO time, or Unix time in seconds or milliseconds. Studio does not document the format. */
export const WebhookTimestamp = toLenientSchema(
  z
    .union([z.string(), z.number()])
    .transform((value) => {
      if (typeof value === "string") return Date.parse(value);
      return value < MAX_UNIX_SECONDS ? value * 1000 : value;
    })
    .pipe(z.number().min(Date.UTC(2000, 0)).max(YEAR_3000_MS)),
);

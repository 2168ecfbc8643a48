import { z } from "zod";
import { Version } from "@/app/_server/field-schemas";
import { LocalPath } from "@/app/_server/local-path";
import { isTimeZone } from "@/lib/platform/settings/business-settings";
import { isLoopbackUrl } from "@/lib/shared/is-loopback";
import { parseMoney } from "@/lib/shared/money/money";
import { DailyHours, WEEKDAYS, WeeklyHours } from "@/lib/shared/time/hours";
import { parseDailyHours } from "@/lib/shared/time/parse-hours";

/** `then` is the path to redirect to after saving. */
export const ButtonForm = z.object({ then: LocalPath });
export const EditForm = ButtonForm.extend({ version: Version });

/** Passes trimmed text, which may be empty, to `parse`. A null result fails with `message`. */
export function createParserSchema<Value>(
  parse: (text: string) => Value | null,
  message: string,
): z.ZodType<Value> {
  return z
    .string(message)
    .default("")
    .transform((text) => parse(text.trim().replaceAll("\r\n", "\n")))
    .refine((value) => value !== null, { error: message, abort: true });
}

export function createRequiredTextSchema(label: string, maxChars: number): z.ZodString {
  return z
    .string(`${label}: fill this in.`)
    .trim()
    .max(maxChars, `${label}: use at most ${maxChars} characters.`);
}

export function createOptionalTextSchema(label: string, maxChars: number): z.ZodType<string> {
  return createRequiredTextSchema(label, maxChars)
    .optional()
    .transform((text) => text ?? "");
}

export function createIntegerSchema(label: string, min: number, max: number): z.ZodType<number> {
  const error = `${label}: enter a whole number from ${min} to ${max}.`;
  return z.int({ error, abort: true }).min(min, error).max(max, error);
}

/** Parses numbers separated by commas or spaces to a sorted array without duplicates. */
export function createIntegerListSchema(
  schema: z.ZodType<number[]>,
  message: string,
): z.ZodType<number[]> {
  return createParserSchema((text) => {
    const numbers = new Set(
      text
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(Number),
    );
    return schema.safeParse([...numbers].sort((left, right) => left - right)).data ?? null;
  }, message);
}

/** Parses major units to minor units. Zero is valid. */
export function createPriceSchema(label: string, currency: string): z.ZodType<number> {
  return createParserSchema(
    (text) => parseMoney(text, currency),
    `${label}: enter an amount, such as 85.`,
  );
}

export function createDailyHoursSchema(label: string): z.ZodType<DailyHours> {
  return createParserSchema(
    parseDailyHours,
    `${label}: write times with am or pm, such as 9am to 5pm, or as 09:00 to 17:00.`,
  );
}

/** Parses the fields `<name>.1` (Monday) to `<name>.7`. */
export const WeeklyHoursField = z
  .object(
    Object.fromEntries(WEEKDAYS.map((day, index) => [index + 1, createDailyHoursSchema(day)])),
  )
  .transform((days): WeeklyHours =>
    Object.entries(days).flatMap(([weekday, hours]) =>
      hours.map((window) => ({ ...window, weekday: Number(weekday) })),
    ),
  );

const DATE_MESSAGE = "Date: enter a date, such as 2027-12-25.";
export const DateField = z.iso
  .date({ error: DATE_MESSAGE, abort: true })
  .startsWith("2", DATE_MESSAGE);

export const ResourceName = createRequiredTextSchema("Name", 100);

/** Parses the checkboxes `<name>.<id>` to their ids. */
export const CheckedIds = z
  .record(z.string(), z.literal("on"))
  .default({})
  .transform((checked) => Object.keys(checked));

const TIME_ZONE_MESSAGE = "Time zone: choose one from the list.";

/** Rejects offsets such as +05:00, which `isTimeZone` accepts. */
export const TimeZone = z
  .string(TIME_ZONE_MESSAGE)
  .refine((name) => /^[A-Z]/.test(name) && isTimeZone(name), TIME_ZONE_MESSAGE);

function parseHttpUrl(text: string): URL | null {
  const url = text.length <= 300 ? URL.parse(text) : null;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.search && !url.hash
    ? url
    : null;
}

export function parseOrigin(text: string): string | null {
  const url = parseHttpUrl(text.includes("://") ? text : `https://${text}`);
  return url?.pathname === "/" ? url.origin : null;
}

/** Returns `text` unnormalized, because an ID token's `iss` must equal it, trailing slash included. */
export function parseSecureUrl(text: string): string | null {
  const url = parseHttpUrl(text);
  return url && (url.protocol === "https:" || isLoopbackUrl(url)) ? text : null;
}

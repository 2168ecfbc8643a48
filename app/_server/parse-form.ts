import { parseSubmission } from "@conform-to/dom/future";
import { configureCoercion } from "@conform-to/zod/v4/future";
import type { z } from "zod";
import type { AppContext } from "@/lib/platform/context/app-context";
import { BusinessSettings, getSettings } from "@/lib/platform/settings/business-settings";
import type { Failure } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { fromZodError } from "./http-errors";
import type { RequestInput } from "./read-body";

/** The currency, country and date against which a form's amounts, phones and dates are parsed. */
export type BusinessLocale = BusinessSettings & { today: string };

export function getBusinessLocale(business: BusinessSettings, now: number): BusinessLocale {
  return { ...business, today: getLocalDate(now, business.timeZone) };
}

export const DEFAULT_LOCALE = getBusinessLocale(BusinessSettings.parse({}), 0);

const coercion = configureCoercion({
  stripEmptyString: (text) => (text.trim() === "" ? undefined : text.replaceAll("\r\n", "\n")),
  // `Number` alone would accept "0x10" and "1e3".
  type: { number: (text) => (/^\s*-?\d+(\.\d+)?\s*$/.test(text) ? Number(text) : NaN) },
});

/**
 * Adapts a schema to form values: blank text is absent, and text becomes a number, a boolean or a
 * one-item array where the schema expects one. Values that already have their type pass unchanged.
 */
export function coerceFormValue<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return coercion.coerceFormValue(schema);
}

/**
 * `parseSubmission` throws for an empty or reserved segment, and an index such as `a[999999999]`
 * would create an array of that length.
 */
function isInvalidFieldName(name: string): boolean {
  return name
    .split(".")
    .some((segment) => /^(__proto__|constructor|prototype|)$|[[\]]/.test(segment));
}

/** Nests dotted field names, and collects repeated ones into arrays. */
function toFormPayload(formData: FormData): unknown {
  return parseSubmission(formData, { skipEntry: isInvalidFieldName }).payload;
}

export async function parseForm<Input>(
  form: z.ZodType<Input> | ((locale: BusinessLocale) => z.ZodType<Input>),
  context: AppContext<unknown>,
  { value, formData }: RequestInput,
): Promise<{ input: Input } | Failure> {
  const schema =
    typeof form === "function"
      ? form(getBusinessLocale(await getSettings(context), context.now))
      : form;
  const parsed = coerceFormValue(schema).safeParse(formData ? toFormPayload(formData) : value);
  return parsed.success ? { input: parsed.data } : fromZodError(parsed.error);
}

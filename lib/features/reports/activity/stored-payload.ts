import { z } from "zod";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import { isJsonObject } from "@/lib/shared/json";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDisplayValue, formatKeyAsLabel } from "@/lib/shared/text/humanize";
import {
  DailyHours,
  describeHours,
  describeWeeklyHours,
  WeeklyHours,
} from "@/lib/shared/time/hours";

function toOptional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.optional().catch(undefined);
}

const Text = toOptional(z.string());
const Count = toOptional(z.number());
const Instant = toOptional(z.iso.datetime({ offset: true }));

/**
 * The payload fields that a wording reads. Events are never migrated, so a field that an earlier
 * release omitted or stored with another type parses as undefined.
 */
export const StoredPayload = z.looseObject({
  accountId: Text,
  address: Text,
  assignee: Text,
  amountMinor: Count,
  changed: Text,
  changedFields: toOptional(z.array(z.string())),
  channel: Text,
  choice: Text,
  description: Text,
  direction: Text,
  endsAt: Instant,
  fact: Text,
  isAllowed: toOptional(z.boolean()),
  kind: Text,
  message: Text,
  name: Text,
  note: Text,
  outcome: Text,
  providerId: Text,
  reason: Text,
  result: Text,
  startsAt: Instant,
  state: Text,
  title: Text,
  toolId: Text,
});
export type StoredPayload = z.infer<typeof StoredPayload>;

export interface WordingContext {
  business: Pick<BusinessSettings, "timeZone" | "currency" | "country">;
  /** The name of the record whose id is in the payload, if it exists. */
  getName: (id: string | undefined) => string | undefined;
}

const FieldChange = z.strictObject({ from: z.unknown(), to: z.unknown() });

/** Keys whose values are codes. */
const CODE_KEYS = new Set(["audience", "cause", "color", "kind", "method", "role", "source"]);

function formatFieldValue(key: string, value: unknown, context: WordingContext): string {
  const { currency, timeZone } = context.business;
  const change = FieldChange.safeParse(value).data;
  if (change)
    return [change.from, change.to]
      .map((each) => formatFieldValue(key, each, context))
      .join(" to ");
  if (key === "hours") {
    const hours = DailyHours.nullable().safeParse(value).data;
    if (hours !== undefined) return hours ? describeHours(hours) : "As on other weeks";
  }
  const weeklyHours = key === "weeklyHours" ? WeeklyHours.safeParse(value).data : undefined;
  if (weeklyHours)
    return describeWeeklyHours(weeklyHours)
      .map(({ days, hours }) => `${days} ${hours}`)
      .join("; ");
  if (typeof value === "number" && key.endsWith("Minor")) return formatMoney(value, currency);
  if (typeof value === "number" || typeof value === "boolean")
    return formatDisplayValue(value, timeZone);
  if (typeof value === "string" && value !== "") {
    return CODE_KEYS.has(key)
      ? formatKeyAsLabel(value)
      : wrapBidiIsolate(formatDisplayValue(value, timeZone));
  }
  if (Array.isArray(value))
    return value.map((item) => formatFieldValue(key, item, context)).join("; ") || "none";
  if (!isJsonObject(value)) return "none";
  return formatFields(value, context).join(", ") || "none";
}

/** One "Label: value" line for each of `fields` that is defined and is not an id or a revision. */
export function formatFields(fields: Record<string, unknown>, context: WordingContext): string[] {
  return Object.entries(fields)
    .filter(([key, value]) => value !== undefined && !/^(id|revision)$|Ids?$/.test(key))
    .map(
      ([key, value]) =>
        `${formatKeyAsLabel(key.replace(/Minor$/, ""))}: ${formatFieldValue(key, value, context)}`,
    );
}

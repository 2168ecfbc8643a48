import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { formatFields, type StoredPayload, type WordingContext } from "./stored-payload";

export type PayloadFormatter<Output> = (payload: StoredPayload, context: WordingContext) => Output;

/** Undefined and empty lines are omitted. */
export type DetailsFormatter = PayloadFormatter<(string | undefined)[]>;

/** The title of an event and, optionally, its lines of detail. */
export type Wording = readonly [
  title: string | PayloadFormatter<string>,
  details?: DetailsFormatter,
];

/** Keyed by event name. */
export type Wordings = Record<`${string}.${string}`, Wording>;

/** Shows the payload fields `keys` as labeled lines. */
export function pickFields(...keys: string[]): DetailsFormatter {
  return (payload, context) =>
    formatFields(Object.fromEntries(keys.map((key) => [key, payload[key] ?? undefined])), context);
}

/** Shows the payload's free text, as it was typed. */
export function formatNotes({ description, reason, note }: StoredPayload): string[] {
  return [description, reason, note].flatMap((text) => (text ? [wrapBidiIsolate(text)] : []));
}

/** Appends the absolute value of `amountMinor` to `title`. */
export function withAmount(title: string): PayloadFormatter<string> {
  return ({ amountMinor }, { business }) =>
    amountMinor === undefined
      ? title
      : `${title}: ${formatMoney(Math.abs(amountMinor), business.currency)}`;
}

/** The label of a stored `code`. A code that is absent from `labels` is formatted as words. */
export function getCodeLabel(labels: Partial<Record<string, string>>, code = ""): string {
  return (Object.hasOwn(labels, code) ? labels[code] : undefined) ?? formatKeyAsLabel(code);
}

/** Returns text such as "Monday, January 4, 2027 at 9:00 AM EST with Dr. Chen". */
export function formatSchedule(
  { startsAt, providerId }: StoredPayload,
  { business, getName }: WordingContext,
): string[] {
  if (!startsAt) return [];
  const time = formatDateTime(Date.parse(startsAt), business.timeZone);
  const providerName = getName(providerId);
  return [providerName ? `${time} with ${wrapBidiIsolate(providerName)}` : time];
}

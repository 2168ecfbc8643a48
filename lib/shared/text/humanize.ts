import { z } from "zod";
import { formatDate, formatDateTime } from "../time/format-time";

const CalendarDate = z.iso.date();
const Instant = z.iso.datetime({ offset: true });

/** `pickup_date` and `pickupDate` both become "Pickup date". */
export function formatKeyAsLabel(key: string): string {
  const words = key
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]+/gu, " ")
    .trim()
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Formats booleans as Yes or No, and ISO dates and instants in words. */
export function formatDisplayValue(value: string | number | boolean, timeZone: string): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return String(value);
  if (CalendarDate.safeParse(value).success) return formatDate(value);
  return Instant.safeParse(value).success ? formatDateTime(Date.parse(value), timeZone) : value;
}

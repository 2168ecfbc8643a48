import { z } from "zod";
import { cachePerContext } from "@/lib/platform/db/cache-per-context";
import type { DbClient } from "@/lib/platform/db/client";
import { WeeklyHours } from "@/lib/shared/time/hours";

/** Uses Temporal, as slot calculation does. Intl accepts more names, such as "PST". */
export function isTimeZone(timeZone: string): boolean {
  try {
    new Temporal.ZonedDateTime(0n, timeZone);
    return true;
  } catch {
    return false;
  }
}

export const MAX_BOOKING_LIMIT = 10_000;
const BookingLimit = z.int().min(1).max(MAX_BOOKING_LIMIT);

export const MAX_EMBED_ORIGINS = 20;

/** Interpolated into a Content-Security-Policy, so wildcards and separators are invalid. */
export const EmbedOrigin = z.string().regex(/^https?:\/\/[a-z\d-]+(\.[a-z\d-]+)*(:\d+)?$/);

export const CUSTOMER_NOUNS = ["patient", "client", "customer"] as const;

export const ANSWER_LIMITS = { count: 30, topicChars: 60, keywordChars: 200, textChars: 600 };

/** The owner's answer to a common question. */
const BusinessAnswer = z.object({
  id: z.string(),
  topic: z.string().min(1).max(ANSWER_LIMITS.topicChars),
  /** Other words and phrases for `topic`, separated by commas. */
  keywords: z.string().max(ANSWER_LIMITS.keywordChars),
  text: z.string().min(1).max(ANSWER_LIMITS.textChars),
});
export type BusinessAnswer = z.infer<typeof BusinessAnswer>;

/** Every field has a default, so a row stored by an earlier release still parses. */
export const BusinessSettings = z.object({
  name: z.string().trim().min(1).max(100).default("Duebook"),
  tagline: z.string().max(200).default(""),
  /** Interpolated into CSS, so only `#rrggbb` is valid. */
  accentColour: z
    .string()
    .regex(/^#[\da-f]{6}$/)
    .default("#0f6b66"),
  /** What staff pages call a customer. Each takes "a" and a plural in "s". */
  customerNoun: z.enum(CUSTOMER_NOUNS).default("customer"),
  hasLogo: z.boolean().default(false),
  /** False limits calendar feeds to initials. */
  hasFullNamesInFeeds: z.boolean().default(false),
  /** The origins that can frame `/embed`. */
  embedOrigins: z.array(EmbedOrigin).max(MAX_EMBED_ORIGINS).default([]),
  address: z.string().max(300).default(""),
  phone: z.string().max(40).default(""),
  /** The default region for a phone number without a country code. */
  country: z.string().length(2).default("US"),
  timeZone: z.string().default("America/New_York"),
  currency: z.string().length(3).default("USD"),
  /** Hours between the reminder email and the appointment. 0 disables reminders. */
  reminderHours: z
    .int()
    .min(0)
    .max(24 * 14)
    .default(24),
  /** Limits on future appointments that customers booked themselves. */
  maxBookingsPerPerson: BookingLimit.default(6),
  maxBookingsPerLogin: BookingLimit.default(15),
  /** Also the limit for one call. */
  maxBookingsPerNumber: BookingLimit.default(8),
  maxCallbacksPerNumber: BookingLimit.default(3),
  /** The days from posting a charge, or an insurer's shortfall, to its due date. */
  dueDays: z.int().min(0).max(365).default(30),
  /** The amount that the no-show and late cancellation forms suggest. */
  absenceFeeMinor: z.int().min(0).default(0),
  /** The installment counts offered in addition to payment in full. */
  planCounts: z.array(z.int().min(2).max(60)).max(6).default([3, 6]),
  /** The default for an account without its own minimum. */
  minimumMonthlyMinor: z.int().min(0).default(25_00),
  /** A payment plan is broken once an installment is this many days overdue. */
  graceDays: z.int().min(0).max(90).default(10),
  sendsReminders: z.boolean().default(false),
  placesCalls: z.boolean().default(false),
  /** When the restored backup was made. Outreach is paused until an owner resets it to null. */
  unreviewedBackupAt: z.iso.datetime().nullable().default(null),
  /** Offsets in days from the due date of the balance. */
  overdueEmailDays: z.array(z.int().min(1).max(365)).max(12).default([3, 14, 30, 60]),
  overdueCallDays: z.array(z.int().min(1).max(365)).max(12).default([21, 45]),
  /** Offsets in days from an installment's due date. Negative values are before it. */
  instalmentEmailDays: z.array(z.int().min(-14).max(90)).max(12).default([-3, 2]),
  callsPerWeek: z.int().min(1).max(7).default(7),
  paymentInstructions: z.string().max(1000).default("To pay, call us or come to the front desk."),
  emergencyMessage: z
    .string()
    .max(500)
    .default("If this is an emergency, call 911 now. Do not wait for a reply here."),
  openingHours: WeeklyHours.default([]),
  isChatEnabled: z.boolean().default(true),
  answers: z.array(BusinessAnswer).max(ANSWER_LIMITS.count).default([]),
});
export type BusinessSettings = z.infer<typeof BusinessSettings>;

/** Adds checks that are too slow for every read, and therefore run only on save. */
const ValidatedSettings = BusinessSettings.refine(({ timeZone }) => isTimeZone(timeZone), {
  path: ["timeZone"],
  error: "Choose a time zone such as America/New_York.",
}).refine(({ currency }) => Intl.supportedValuesOf("currency").includes(currency), {
  path: ["currency"],
  error: "Choose a currency such as USD.",
});

export function describeChatDisabled({ phone }: BusinessSettings): string {
  return `Chat is turned off. Please call us${phone ? ` at ${phone}` : ""}.`;
}

export async function readSettings(db: DbClient): Promise<BusinessSettings> {
  const row = await db.settings.findUnique({ where: { id: 1 } });
  return BusinessSettings.parse(row?.value ?? {});
}

export const getSettings = cachePerContext(({ db }) => readSettings(db));

export async function saveSettings(
  db: DbClient,
  changes: Partial<BusinessSettings>,
): Promise<void> {
  const value = ValidatedSettings.parse({ ...(await readSettings(db)), ...changes });
  await db.settings.upsert({ where: { id: 1 }, create: { value }, update: { value } });
}

import { z } from "zod";
import { ServiceAudience, ServiceColor } from "@/lib/platform/db/generated/enums";
import { defineEvent, type EventType } from "@/lib/platform/events/domain-event";
import { DailyHours, WeeklyHours } from "@/lib/shared/time/hours";
import { IntakeQuestion } from "../intake/intake-questions";

export const RESOURCE_KINDS = ["service", "provider", "room"] as const;
export type ResourceKind = (typeof RESOURCE_KINDS)[number];

const Named = z.object({ name: z.string() });

export const SERVICE_AUDIENCES = Object.values(ServiceAudience);

const ServiceControls = z.object({
  audience: z.enum(ServiceAudience),
  isPriceHidden: z.boolean(),
  intakeQuestions: z.array(IntakeQuestion),
});
export type ServiceControls = z.infer<typeof ServiceControls>;

export const ServiceValues = Named.extend({
  // `saveService` keeps the stored value of an omitted control.
  ...ServiceControls.partial().shape,
  color: z.enum(ServiceColor).optional(),
  description: z.string(),
  durationMinutes: z.int(),
  priceMinor: z.int(),
  providerIds: z.array(z.string()),
  roomIds: z.array(z.string()),
  stepMinutes: z.int(),
  bufferBeforeMinutes: z.int(),
  bufferAfterMinutes: z.int(),
  noticeMinutes: z.int(),
  horizonDays: z.int(),
  changeCutoffMinutes: z.int(),
});
export type ServiceValues = z.infer<typeof ServiceValues>;

export const ProviderValues = Named.extend({
  title: z.string(),
  bio: z.string(),
  weeklyHours: WeeklyHours,
  serviceIds: z.array(z.string()),
  timeZone: z.string().nullable(),
});
export type ProviderValues = z.infer<typeof ProviderValues>;

export const serviceSaved = defineEvent("service.saved", ServiceValues);
export const providerSaved = defineEvent("provider.saved", ProviderValues);
export const roomSaved = defineEvent("room.saved", Named);

function defineArchiveEvents(
  kind: ResourceKind,
): Record<"archived" | "restored", EventType<{ name: string }>> {
  return {
    archived: defineEvent(`${kind}.archived`, Named),
    restored: defineEvent(`${kind}.restored`, Named),
  };
}

export const ARCHIVE_EVENTS = {
  service: defineArchiveEvents("service"),
  provider: defineArchiveEvents("provider"),
  room: defineArchiveEvents("room"),
};

export const holidaySaved = defineEvent("holiday.saved", Named);
export const holidayRemoved = defineEvent("holiday.removed", z.object({}));

/** Null `hours` mean that the override was removed. */
export const providerDateChanged = defineEvent(
  "provider.date_changed",
  z.object({ date: z.string(), hours: DailyHours.nullable() }),
);

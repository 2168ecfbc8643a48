import { z } from "zod";
import type { Json } from "@/lib/shared/json";

/** When the customer can come. Dates are YYYY-MM-DD and times are HH:MM, in the business's zone. */
export const SlotPreference = z
  .object({
    /** The requested date, or several alternatives. */
    dates: z.array(z.string()),
    fromDate: z.string(),
    /** Inclusive. */
    toDate: z.string(),
    weekdays: z.array(z.number()),
    excludedRanges: z.array(z.object({ from: z.string(), to: z.string() })),
    excludedWeekdays: z.array(z.number()),
    isEarliest: z.boolean(),
    /** With `isEarliest`, limits a reschedule to the slots before the appointment. */
    isEarlier: z.boolean(),
    time: z.string(),
    earliestTime: z.string(),
    /** Exclusive. */
    beforeTime: z.string(),
    excludedTimes: z.array(z.string()),
    /** These three are relative to a slot, and `resolveOffsets` replaces them once it is known. */
    offsetDays: z.number(),
    offsetMonths: z.number(),
    offsetMinutes: z.number(),
    direction: z.enum(["before", "after"]),
  })
  .partial();
export type SlotPreference = z.infer<typeof SlotPreference>;

/** What is known so far about one request. */
export const AppointmentDraft = z
  .object({
    /** `keep` ends the request without a change. */
    action: z.enum(["book", "reschedule", "cancel", "keep"]),
    /** The appointment to reschedule or cancel. */
    reference: z.string(),
    /** The appointments that match the request, while `reference` is undecided. */
    candidateReferences: z.array(z.string()),
    personId: z.string(),
    /** The name of an attendee who has no record. */
    newPersonName: z.string(),
    serviceId: z.string(),
    /** An id, or `ANY_PROVIDER`. */
    providerId: z.string(),
    notes: z.string(),
    /** Requests to serve after this one, as messages. */
    followUpMessages: z.array(z.string()),
    /** The date in `when` was given as a weekday, without a week. */
    isWeekImplied: z.boolean(),
    when: SlotPreference,
  })
  .partial();
export type AppointmentDraft = z.infer<typeof AppointmentDraft>;

export const DraftQuestion = z.object({
  /** The part of the draft that an answer supplies. `proceed` asks whether to go on without some words. */
  topic: z.enum([
    "action",
    "appointment",
    "person",
    "name",
    "service",
    "provider",
    "when",
    "proceed",
  ]),
  text: z.string(),
  /** Each is a button. An answer without `changes` asks for a new person's name. */
  answers: z.array(z.object({ label: z.string(), changes: AppointmentDraft.optional() })),
  /** The part of a new person's name that is already known. */
  firstName: z.string().optional(),
});
export type DraftQuestion = z.infer<typeof DraftQuestion>;

export type DraftState = {
  draft: AppointmentDraft;
  /** Unanswered, in the order of asking. */
  questions: DraftQuestion[];
};

export const AppointmentMemory = z.object({
  draft: AppointmentDraft,
  questions: z.array(DraftQuestion),
  /** The days that are offered as buttons beside the flow's prompt. */
  offeredDates: z.array(z.string()).optional(),
  /** The flow that the draft belongs to. Once a form or another request replaces it, the draft is stale. */
  flow: z
    .object({ toolId: z.string(), arguments: z.record(z.string(), z.custom<Json | undefined>()) })
    .nullable(),
});
export type AppointmentMemory = z.infer<typeof AppointmentMemory>;

/** The appointment that the last answer was about. */
export const ShownAppointment = z.object({ reference: z.string() });

export function applyDraftChanges(
  draft: AppointmentDraft,
  changes: AppointmentDraft,
): AppointmentDraft {
  return {
    ...draft,
    ...(changes.personId !== undefined && { newPersonName: undefined }),
    ...(changes.newPersonName !== undefined && { personId: undefined }),
    ...changes,
    when: { ...draft.when, ...changes.when },
  };
}

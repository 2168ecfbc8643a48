import { z } from "zod";
import { contactFields, defineDateField, defineTextField } from "@/lib/runtime/tools/field-schemas";
import {
  INTAKE_KEYS,
  MAX_ANSWER_CHARS,
  STANDARD_QUESTION_LABELS,
  type IntakeInput,
} from "../intake/intake-questions";

export const MAX_NOTES_CHARS = 1000;

function createTimeField(title: string, description: string): z.ZodString {
  const errorMessage = "Give a time such as 09:30 or 14:00.";
  return z
    .string({ error: errorMessage })
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, errorMessage)
    .meta({ title, description });
}

/** These filter the offered slots when `time` is absent. */
export const timeWindowFields = {
  earliest_time: createTimeField(
    "Not before",
    "Offer only times from this one, such as 12:00.",
  ).optional(),
  before_time: createTimeField(
    "Before",
    "Offer only times before this one, such as 12:00.",
  ).optional(),
};

/** The inputs that several booking tools share. */
export const bookingFields = {
  date: defineDateField("Date"),
  time: createTimeField("Time", "On the 24-hour clock, such as 14:30."),
  service: defineTextField("Service", 200, "A service's name or id."),
  provider: defineTextField("Provider", 200, `A provider's name or id, or "any".`),
  person: defineTextField(
    "Who it is for",
    200,
    `The name or id of someone on this sign-in, or "me".`,
  ),
  name: contactFields.name.meta({ title: "Name", description: "The full name of someone new." }),
  phone: contactFields.phone,
  appointment: defineTextField("Reference", 40, "An appointment's reference."),
};

/** `date_of_birth` is text, so that an invalid date is asked for again and the flow continues. */
export const IntakeAnswersInput: z.ZodType<IntakeInput> = z
  .strictObject(
    Object.fromEntries(
      INTAKE_KEYS.map((key) => [
        key,
        defineTextField(STANDARD_QUESTION_LABELS[key] ?? "Answer", MAX_ANSWER_CHARS).optional(),
      ]),
    ),
  )
  .meta({
    description: "Answers to the service's questions. Send only those that a reply asks for.",
  });

export const OfferedSlotSchema = z.object({
  serviceId: z.string(),
  providerId: z.string().nullable(),
  startsAt: z.number(),
  durationMinutes: z.number(),
});

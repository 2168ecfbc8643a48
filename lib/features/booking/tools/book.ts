import { z } from "zod";
import { APPOINTMENTS_GRANT, identifyPerson } from "@/lib/features/people";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { defineTextField } from "@/lib/runtime/tools/field-schemas";
import type { ToolContext } from "@/lib/runtime/tools/tool";
import { formatMoney } from "@/lib/shared/money/money";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { tokenizeName } from "@/lib/shared/text/match-name";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { findNextAppointment } from "../appointments/appointment-repository";
import {
  bookAppointment,
  findOfferedSlot,
  type BookingInput,
} from "../appointments/book-appointment";
import { checkBookingLimits } from "../appointments/booking-limits";
import { checkServiceAudience, getUnavailableSlotFailure } from "../appointments/service-audience";
import { formatIntakeAnswers } from "../intake/intake-questions";
import { resolveIntake } from "../intake/resolve-intake";
import { createSlotDependency, serviceDependency } from "./dependencies";
import {
  bookingFields,
  IntakeAnswersInput,
  MAX_NOTES_CHARS,
  OfferedSlotSchema,
  timeWindowFields,
} from "./input-fields";
import { createIntakePrompt } from "./intake-prompt";
import { buildBookingLockKey, buildSlotPreview } from "./previews";
import { createSearchValidator } from "./search-validator";
import { toBookingToolFailure, toBookingToolResult } from "./tool-results";
import { createAppointmentGrant, createVoiceWriteOptions } from "./voice-options";

const Notes = defineTextField("Notes", MAX_NOTES_CHARS);

const BookArguments = z.strictObject({
  date: bookingFields.date,
  time: bookingFields.time.optional(),
  ...timeWindowFields,
  service: bookingFields.service.optional(),
  provider: bookingFields.provider.optional(),
  notes: Notes.optional(),
  person: bookingFields.person.optional(),
  name: bookingFields.name.optional(),
  phone: bookingFields.phone.optional(),
  answers: IntakeAnswersInput.optional(),
});

/** Describes the attendee's next appointment of the service, among those that the actor may access. */
async function describeUpcomingAppointment(
  context: ToolContext,
  { attendee, serviceId }: BookingInput,
): Promise<string | undefined> {
  if (attendee.id === null) return undefined;
  const appointment = await findNextAppointment(context, { personId: attendee.id, serviceId });
  if (!appointment) return undefined;
  const { timeZone } = await getSettings(context);
  return `${appointment.service.name} on ${formatDateTime(appointment.startsAt.getTime(), timeZone)}`;
}

export const bookTool = defineLocalWriteTool({
  id: "book",
  title: "Book an appointment",
  description: "Book a new appointment for the customer, or for someone in their care.",
  input: BookArguments.extend({ service_id: z.string(), slot: OfferedSlotSchema }),
  dependencies: [
    serviceDependency,
    createSlotDependency(({ service_id, person, name }) => ({
      service: service_id,
      person: person ?? (name === undefined ? "me" : undefined),
      name,
    })),
  ],

  amendableInput: z.strictObject({ notes: Notes.transform((notes) => notes || undefined) }),
  checkPreconditions: createSearchValidator(BookArguments),
  ...createVoiceWriteOptions("booked"),
  // `service` is omitted, because `date`, `time` and `name` already identify one appointment.
  repeatKey: ({ date = "", time = "", name = "" }) => [
    date,
    time.padStart(5, "0"),
    tokenizeName(name).join(""),
  ],

  async freeze({ slot, notes, answers: intakeInput, ...attendeeInput }, context) {
    const identified = await identifyPerson(context, attendeeInput);
    if (!identified.ok) return toBookingToolFailure(identified);
    const attendee = identified.data;
    const limitError = await checkBookingLimits(context, attendee);
    if (limitError) return toBookingToolFailure(limitError);
    const availableSlot = await findOfferedSlot(context, slot, attendee.id);
    if (!availableSlot)
      return toBookingToolFailure(await getUnavailableSlotFailure(context, slot.serviceId));
    const { service } = availableSlot;
    const audienceError = await checkServiceAudience(context, service, attendee.id);
    if (audienceError) return toBookingToolFailure(audienceError);
    const intake = await resolveIntake(context, service, attendee.id, intakeInput ?? {});
    const intakePrompt = createIntakePrompt(context, intake, intakeInput);
    if (intakePrompt) return intakePrompt;
    const answers = intake.answers.length > 0 ? intake.answers : undefined;

    const { timeZone, currency, country } = await getSettings(context);
    const priceMinor = service.isPriceHidden ? null : service.priceMinor;
    const request: BookingInput = {
      ...slot,
      attendee,
      priceMinor,
      answers,
      notes: notes || undefined,
    };
    const preview = {
      for: attendee.name,
      phone: attendee.phone === null ? undefined : formatPhone(attendee.phone, country),
      ...buildSlotPreview(slot, availableSlot, timeZone),
      price: priceMinor === null ? undefined : formatMoney(priceMinor, currency),
      already_booked: await describeUpcomingAppointment(context, request),
      answers: answers && formatIntakeAnswers(answers),
      notes: request.notes,
    };
    // A new attendee has no `id`, so the key uses the name to serialize concurrent inserts.
    const personKey =
      attendee.id ??
      `${context.actor.kind === "user" ? context.actor.id : attendee.phone}:${tokenizeName(attendee.name).join("")}`;
    return { ok: true, request, preview, lockKey: buildBookingLockKey(personKey) };
  },

  async apply(request, context) {
    // A caller sees no preview, so the result carries `already_booked`.
    const alreadyBooked =
      context.actor.kind === "call"
        ? await describeUpcomingAppointment(context, request)
        : undefined;
    const result = await toBookingToolResult(
      context,
      await bookAppointment(context, request),
      ({ service, person, provider, when }) =>
        `${service} for ${person} is booked with ${provider} on ${when}.`,
      alreadyBooked,
    );
    // The empty grant gives access only to appointments booked during this call.
    const isUnverifiedCaller =
      context.actor.kind === "call" && context.grants?.[APPOINTMENTS_GRANT] === undefined;
    return result.ok && isUnverifiedCaller
      ? { ...result, grants: [createAppointmentGrant({})] }
      : result;
  },
});

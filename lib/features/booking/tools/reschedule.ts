import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { toFailure } from "@/lib/shared/result";
import { tokenizeName } from "@/lib/shared/text/match-name";
import { normalizeCode } from "@/lib/shared/text/reference";
import { formatDateTime } from "@/lib/shared/time/format-time";
import {
  findChangeableAppointment,
  getDurationMinutes,
} from "../appointments/appointment-repository";
import { findOfferedSlot } from "../appointments/book-appointment";
import { rescheduleAppointment } from "../appointments/reschedule-appointment";
import { SLOT_LOST } from "../booking-errors";
import { appointmentDependency, createSlotDependency } from "./dependencies";
import { bookingFields, OfferedSlotSchema, timeWindowFields } from "./input-fields";
import { buildBookingLockKey, buildSlotPreview } from "./previews";
import { createSearchValidator } from "./search-validator";
import { toBookingToolFailure, toBookingToolResult } from "./tool-results";
import { createVoiceWriteOptions, REQUIRES_APPOINTMENT_VERIFICATION } from "./voice-options";

const RescheduleArguments = z.strictObject({
  appointment: bookingFields.appointment.optional(),
  date: bookingFields.date,
  time: bookingFields.time.optional(),
  ...timeWindowFields,
  provider: bookingFields.provider.optional(),
});

export const rescheduleTool = defineLocalWriteTool({
  id: "reschedule",
  title: "Reschedule an appointment",
  description: "Move an appointment to another time, with the same provider unless one is named.",
  input: RescheduleArguments.extend({ chosen: z.string(), slot: OfferedSlotSchema }),
  dependencies: [
    appointmentDependency,
    createSlotDependency(({ chosen }) => ({ appointment: chosen })),
  ],

  checkPreconditions: createSearchValidator(RescheduleArguments),
  requires: REQUIRES_APPOINTMENT_VERIFICATION,
  ...createVoiceWriteOptions("moved"),
  repeatKey: ({ appointment = "", date = "", time = "", provider = "" }) => [
    normalizeCode(appointment).slice(-8),
    date,
    time.padStart(5, "0"),
    // A different `provider` is a different request. The last token equates "Chen" and "Dr. Chen".
    tokenizeName(provider).at(-1) ?? "",
  ],

  async freeze({ chosen, slot }, context) {
    const result = await findChangeableAppointment(context, chosen);
    if (!result.ok) return toBookingToolFailure(result);
    const appointment = result.data;
    const { id, personId, reference, revision } = appointment;
    const availableSlot = await findOfferedSlot(context, slot, personId, id);
    if (!availableSlot || slot.durationMinutes !== getDurationMinutes(appointment))
      return toBookingToolFailure(SLOT_LOST);
    const isSameProvider = slot.providerId === null || slot.providerId === appointment.providerId;
    if (isSameProvider && slot.startsAt === appointment.startsAt.getTime()) {
      return toBookingToolFailure(
        toFailure("UNCHANGED", "That is already your time. Choose another."),
      );
    }

    const { timeZone } = await getSettings(context);
    const preview = {
      for: appointment.person.name,
      ...buildSlotPreview(slot, availableSlot, timeZone),
      was: formatDateTime(appointment.startsAt.getTime(), timeZone),
      reference,
    };
    // `seen` is a key in stored sessions.
    const request = { seen: { reference, revision }, slot };
    return { ok: true, request, preview, lockKey: buildBookingLockKey(personId) };
  },

  async apply({ seen: expected, slot }, context) {
    return toBookingToolResult(
      context,
      await rescheduleAppointment(context, expected, slot),
      ({ service, person, provider, when }) =>
        `${service} for ${person} is rescheduled to ${when}, with ${provider}.`,
    );
  },
});

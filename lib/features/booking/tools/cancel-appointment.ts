import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineLocalWriteTool } from "@/lib/runtime/tools/define-tool";
import { normalizeCode } from "@/lib/shared/text/reference";
import { findChangeableAppointment } from "../appointments/appointment-repository";
import { cancelAppointment } from "../appointments/cancel-appointment";
import { appointmentDependency } from "./dependencies";
import { bookingFields } from "./input-fields";
import { buildBookingLockKey } from "./previews";
import { toAppointmentView, toBookingToolFailure, toBookingToolResult } from "./tool-results";
import { createVoiceWriteOptions, REQUIRES_APPOINTMENT_VERIFICATION } from "./voice-options";

export const cancelAppointmentTool = defineLocalWriteTool({
  id: "cancel_appointment",
  title: "Cancel an appointment",
  description: "Cancel one of the customer's upcoming appointments.",
  input: z.strictObject({ appointment: bookingFields.appointment.optional(), chosen: z.string() }),
  dependencies: [appointmentDependency],
  requires: REQUIRES_APPOINTMENT_VERIFICATION,
  ...createVoiceWriteOptions("cancelled"),
  repeatKey: ({ appointment = "" }) => normalizeCode(appointment).slice(-8),

  async freeze({ chosen }, context) {
    const result = await findChangeableAppointment(context, chosen);
    if (!result.ok) return toBookingToolFailure(result);
    const appointment = result.data;
    const view = toAppointmentView(appointment, (await getSettings(context)).timeZone);
    const { person, service, provider, when, reference, revision } = view;
    return {
      ok: true,
      request: { reference, revision },
      preview: { for: person, service, provider, when, reference },
      lockKey: buildBookingLockKey(appointment.personId),
    };
  },

  async apply(expected, context) {
    return toBookingToolResult(
      context,
      await cancelAppointment(context, expected),
      ({ service, person, when }) => `${service} for ${person} on ${when} is canceled.`,
    );
  },
});

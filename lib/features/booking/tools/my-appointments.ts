import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineReadTool } from "@/lib/runtime/tools/define-tool";
import { findAppointment, listUpcomingAppointments } from "../appointments/appointment-repository";
import { APPOINTMENT_NOT_FOUND } from "../booking-errors";
import { bookingFields } from "./input-fields";
import { AppointmentListOutput, toAppointmentView, toBookingToolFailure } from "./tool-results";
import { REQUIRES_APPOINTMENT_VERIFICATION, toSpokenAppointment } from "./voice-options";

export const myAppointmentsTool = defineReadTool({
  id: "my_appointments",
  title: "My appointments",
  description: "List the customer's upcoming appointments, or look one up by its reference.",
  input: z.strictObject({ appointment: bookingFields.appointment.optional() }),
  requires: REQUIRES_APPOINTMENT_VERIFICATION,
  spoken: {
    shorten: (data) => ({
      appointments: AppointmentListOutput.parse(data)
        .appointments.slice(0, 8)
        .map(toSpokenAppointment),
    }),
  },
  async run({ appointment: reference }, context) {
    const queryResult =
      reference === undefined
        ? await listUpcomingAppointments(context)
        : await findAppointment(context, reference);
    if (!queryResult) return toBookingToolFailure(APPOINTMENT_NOT_FOUND);
    const { timeZone } = await getSettings(context);
    const appointments = [queryResult]
      .flat()
      .map((appointment) => toAppointmentView(appointment, timeZone));
    const message = appointments.length === 0 ? "You have no upcoming appointments." : undefined;
    return { ok: true, data: { appointments }, message };
  },
});

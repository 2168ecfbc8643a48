import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { createErrorWithReason } from "@/lib/runtime/errors";
import type { ToolContext, ToolFailure, ToolResult } from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import type { Failure, Result } from "@/lib/shared/result";
import { formatDateTime } from "@/lib/shared/time/format-time";
import type { Appointment } from "../appointments/appointment-repository";
import { AppointmentSummary, toAppointmentSummary } from "../appointments/appointment-summary";

const AppointmentView = AppointmentSummary.extend({ when: z.string() });
export type AppointmentView = z.infer<typeof AppointmentView>;

/** The output of `book`, `reschedule` and `cancel_appointment`. */
export const AppointmentOutput = z.object({
  appointment: AppointmentView,
  /** For a caller's `book`: the attendee's other upcoming appointment of the service. */
  already_booked: z.string().optional(),
});

/** The output of `my_appointments`. */
export const AppointmentListOutput = z.object({ appointments: z.array(AppointmentView) });

export function toAppointmentView(appointment: Appointment, timeZone: string): AppointmentView {
  return {
    ...toAppointmentSummary(appointment),
    when: formatDateTime(appointment.startsAt.getTime(), timeZone),
  };
}

export function toBookingToolFailure({ error }: Failure): ToolFailure {
  if (error.fields) {
    const issues = error.fields.map(({ field, message }) => ({ pointer: `/${field}`, message }));
    return { ok: false, error: createInputError(issues) };
  }
  return {
    ok: false,
    error: createErrorWithReason("TOOL_REJECTED", error.message),
    refresh: error.code === "SLOT_LOST" ? "availability" : undefined,
  };
}

export async function toBookingToolResult(
  context: ToolContext,
  result: Result<Appointment>,
  formatMessage: (appointment: AppointmentView) => string,
  alreadyBooked?: string,
): Promise<ToolResult> {
  if (!result.ok) return toBookingToolFailure(result);
  const appointment = toAppointmentView(result.data, (await getSettings(context)).timeZone);
  const data = {
    appointment,
    ...(alreadyBooked !== undefined && { already_booked: alreadyBooked }),
  };
  return { ok: true, data, message: formatMessage(appointment) };
}

import { APPOINTMENTS_GRANT, type AppointmentAccess } from "@/lib/features/people";
import type { SessionGrant, Tool, ToolContext } from "@/lib/runtime/tools/tool";
import type { Json, JsonObject } from "@/lib/shared/json";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { AppointmentOutput, type AppointmentView } from "./tool-results";

export const REQUIRES_APPOINTMENT_VERIFICATION: Tool["requires"] = {
  call: {
    grant: APPOINTMENTS_GRANT,
    advice:
      "First use verify_visit, with the appointment's reference or the person's date of birth.",
  },
};

export function createAppointmentGrant(access: AppointmentAccess): SessionGrant {
  return { name: APPOINTMENTS_GRANT, value: access, ttlMs: 30 * MINUTE_MS };
}

/**
 * Omits `person`, because an unverified caller may have been matched to the record by phone number.
 */
export function toSpokenAppointment({
  reference,
  status,
  service,
  provider,
  when,
}: AppointmentView): JsonObject {
  return { reference, status, service, provider, when };
}

export function extractAppointment(data: Json): AppointmentView {
  return AppointmentOutput.parse(data).appointment;
}

function toSpokenOutput(data: Json): JsonObject {
  const { appointment, ...otherFields } = AppointmentOutput.parse(data);
  return { ...toSpokenAppointment(appointment), ...otherFields };
}

/** The voice options shared by `book`, `reschedule` and `cancel_appointment`. */
export function createVoiceWriteOptions(
  flag: string,
): Pick<Tool, "spoken"> & { isResultCurrent: typeof isAppointmentUnchanged } {
  return {
    spoken: { flag, shorten: toSpokenOutput },
    isResultCurrent: isAppointmentUnchanged,
  };
}

async function isAppointmentUnchanged(data: Json, { db }: ToolContext): Promise<boolean> {
  const { id, revision } = extractAppointment(data);
  return (await db.appointment.count({ where: { id, revision } })) > 0;
}

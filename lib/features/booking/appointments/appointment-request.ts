import { z } from "zod";
import type { IdempotencyGuard } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import { toSuccess, type Result } from "@/lib/shared/result";
import type { Appointment } from "./appointment-repository";

const AppointmentKey = z.object({ reference: z.string() });

/** The result of a staff command on an appointment, as the journal stores it. */
export type AppointmentCommandResult = Result<z.infer<typeof AppointmentKey>>;

export function toAppointmentCommandResult(result: Result<Appointment>): AppointmentCommandResult {
  return result.ok ? toSuccess({ reference: result.data.reference }) : result;
}

/** `name` is part of stored idempotency keys. `reference` is empty for a new appointment. */
export function deduplicateAppointmentRequest(
  name: string,
  reference: string,
  input: { nonce: string },
): IdempotencyGuard<UserActor, AppointmentCommandResult> {
  return deduplicateRequest({ name, input: [reference, input], data: AppointmentKey });
}

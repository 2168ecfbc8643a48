import { z } from "zod";
import { Id } from "@/app/_server/field-schemas";
import { LocalPath } from "@/app/_server/local-path";
import type { RouteResult } from "@/app/_server/responses";
import { getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import { CLOSURES } from "@/lib/features/booking";
import type { Result } from "@/lib/shared/result";
import { DAY_MINUTES } from "@/lib/shared/time/units";

export const MIN_DURATION_MINUTES = 5;

const DURATION_MESSAGE = `Enter a length from ${MIN_DURATION_MINUTES} to ${DAY_MINUTES} minutes.`;

export const DurationMinutes = z
  .int(DURATION_MESSAGE)
  .min(MIN_DURATION_MINUTES, DURATION_MESSAGE)
  .max(DAY_MINUTES, DURATION_MESSAGE);

/** Parses an ISO instant to epoch milliseconds. */
export const Instant = z.iso
  .datetime({ offset: true })
  .transform(Date.parse)
  .pipe(z.number().min(0).max(Date.UTC(9000)));

/** The conflicts that the user saw and approved. */
export const approvalFields = {
  /** Appointment references, separated by spaces. */
  overbooks: z
    .string()
    .max(2000)
    .default("")
    .transform((references) => references.split(" ").filter(Boolean)),
  approvedClosure: z.enum(CLOSURES).optional(),
};

export const slotFields = {
  providerId: Id.nullable().default(null),
  roomId: Id.optional(),
  startsAt: Instant,
};

/** The `next` field. */
export const NextPath = LocalPath.optional();

/** A form post is redirected to `nextPath`, or by default to the appointment's page. */
export function toAppointmentResponse(
  result: Result<{ reference: string }>,
  nextPath?: string,
): RouteResult {
  if (!result.ok) return result;
  return { json: result.data, page: nextPath ?? getStaffAppointmentPath(result.data.reference) };
}

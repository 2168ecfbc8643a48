import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { IdempotencyKey, NonNegativeInteger } from "@/app/_server/field-schemas";
import {
  approvalFields,
  DurationMinutes,
  NextPath,
  slotFields,
  toAppointmentResponse,
} from "@/app/api/staff/appointments/_appointment-form";
import { rescheduleAppointmentAsStaff } from "@/lib/features/booking";

const form = z.object({
  nonce: IdempotencyKey,
  ...slotFields,
  ...approvalFields,
  /** If omitted, the appointment keeps its length. */
  newDurationMinutes: DurationMinutes.optional(),
  revision: NonNegativeInteger,
  next: NextPath,
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const { newDurationMinutes: durationMinutes, ...fields } = input;
  const result = await rescheduleAppointmentAsStaff(context, String(params.reference), {
    ...fields,
    durationMinutes,
  });
  return toAppointmentResponse(result, input.next);
});

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, IdempotencyKey, NonNegativeInteger } from "@/app/_server/field-schemas";
import {
  approvalFields,
  DurationMinutes,
  NextPath,
  slotFields,
  toAppointmentResponse,
} from "@/app/api/staff/appointments/_appointment-form";
import { bookAppointmentAsStaff, MAX_NOTES_CHARS } from "@/lib/features/booking";
import { defineTextField } from "@/lib/runtime/tools/field-schemas";

const form = z.object({
  nonce: IdempotencyKey,
  ...slotFields,
  durationMinutes: DurationMinutes,
  ...approvalFields,
  personId: Id,
  serviceId: Id,
  priceMinor: NonNegativeInteger,
  notes: defineTextField("A note", MAX_NOTES_CHARS).optional(),
  next: NextPath,
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input }) => {
  const result = await bookAppointmentAsStaff(context, input);
  return toAppointmentResponse(result, input.next);
});

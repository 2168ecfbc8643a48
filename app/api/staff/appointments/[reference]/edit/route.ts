import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createTextSchema, Id, IdempotencyKey, Version } from "@/app/_server/field-schemas";
import {
  approvalFields,
  DurationMinutes,
  NextPath,
  toAppointmentResponse,
} from "@/app/api/staff/appointments/_appointment-form";
import { editAppointment } from "@/lib/features/booking";
import { MAX_STAFF_NOTES_CHARS } from "@/lib/features/people";

const form = z.object({
  nonce: IdempotencyKey,
  version: Version,
  serviceId: Id,
  durationMinutes: DurationMinutes,
  staffNotes: createTextSchema("Enter text.", MAX_STAFF_NOTES_CHARS).nullable().default(null),
  ...approvalFields,
  next: NextPath,
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const result = await editAppointment(context, String(params.reference), input);
  return toAppointmentResponse(result, input.next);
});

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { IdempotencyKey, NonNegativeInteger } from "@/app/_server/field-schemas";
import { NextPath, toAppointmentResponse } from "@/app/api/staff/appointments/_appointment-form";
import { createAbsenceShape } from "@/app/api/staff/appointments/_checkout-schemas";
import { ATTENDANCE_STATUSES, setAttendanceStatus } from "@/lib/features/booking";

export const POST = defineRoute(
  {
    access: "staff",
    form: (locale) =>
      z.object({
        nonce: IdempotencyKey,
        revision: NonNegativeInteger,
        status: z.enum(ATTENDANCE_STATUSES),
        mark: z.enum(ATTENDANCE_STATUSES),
        next: NextPath,
        ...createAbsenceShape(locale),
      }),
  },
  async ({ context, input: { fee: feeMinor, ...fields }, params }) => {
    const input = { ...fields, feeMinor };
    const result = await setAttendanceStatus(context, String(params.reference), input);
    return toAppointmentResponse(result, input.next);
  },
);

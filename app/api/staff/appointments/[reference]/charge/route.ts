import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { IdempotencyKey } from "@/app/_server/field-schemas";
import { NextPath, toAppointmentResponse } from "@/app/api/staff/appointments/_appointment-form";
import { AccountNumber } from "@/lib/features/billing";
import { chargeAppointment } from "@/lib/features/booking";

const form = z.object({ nonce: IdempotencyKey, accountNumber: AccountNumber, next: NextPath });

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const result = await chargeAppointment(context, String(params.reference), input);
  return toAppointmentResponse(result, input.next);
});

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { IdempotencyKey, NonNegativeInteger } from "@/app/_server/field-schemas";
import { NextPath, toAppointmentResponse } from "@/app/api/staff/appointments/_appointment-form";
import { setAppointmentConfirmation } from "@/lib/features/booking";

const form = z.object({
  nonce: IdempotencyKey,
  revision: NonNegativeInteger,
  mark: z.enum(["confirmed", "unconfirmed"]).default("confirmed"),
  next: NextPath,
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const { mark, next, ...fields } = input;
  const isConfirmed = mark === "confirmed";
  const result = await setAppointmentConfirmation(context, String(params.reference), {
    ...fields,
    isConfirmed,
  });
  return toAppointmentResponse(result, next);
});

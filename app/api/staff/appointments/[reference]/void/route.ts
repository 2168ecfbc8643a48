import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, IdempotencyKey, Note } from "@/app/_server/field-schemas";
import { NextPath, toAppointmentResponse } from "@/app/api/staff/appointments/_appointment-form";
import { voidAppointmentCharge } from "@/lib/features/booking";

const form = z.object({
  nonce: IdempotencyKey,
  chargeId: Id,
  note: Note,
  payments: z.enum(["keep", "void"], "Choose what happens to the payment.").default("keep"),
  next: NextPath,
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const { payments, next, ...fields } = input;
  const result = await voidAppointmentCharge(context, String(params.reference), {
    ...fields,
    voidsPayments: payments === "void",
  });
  return toAppointmentResponse(result, next);
});

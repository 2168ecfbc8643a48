import { defineRoute } from "@/app/_server/define-route";
import { createCheckoutSchema } from "@/app/api/staff/appointments/_checkout-schemas";
import { getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import { getReceiptPath } from "@/lib/features/billing";
import { checkOutAppointment } from "@/lib/features/booking";

export const POST = defineRoute(
  { access: "staff", form: createCheckoutSchema },
  async ({ context, input: { next, ...input }, params }) => {
    const result = await checkOutAppointment(context, String(params.reference), input);
    if (!result.ok) return result;
    const { reference, receiptId } = result.data;
    const page = receiptId
      ? getReceiptPath(receiptId) + (input.emailsReceipt ? "?done=emailed" : "")
      : getStaffAppointmentPath(reference);
    return { json: result.data, page: next ?? page };
  },
);

import { defineRoute } from "@/app/_server/define-route";
import { toAccountReply } from "@/app/api/staff/accounts/_account-reply";
import { createPaymentPlanSchema } from "@/app/api/staff/accounts/_input-schemas";
import { createStaffPaymentPlan } from "@/lib/features/billing";

export const POST = defineRoute(
  { access: "staff", form: createPaymentPlanSchema },
  async ({ context, params, input }) => {
    const id = String(params.id);
    return toAccountReply(await createStaffPaymentPlan(context, id, input), id, "planned");
  },
);

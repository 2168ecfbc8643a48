import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { advanceAutopayCharge } from "@/lib/demo/stripe/advance-autopay-charge";
import { ChargeFault } from "@/lib/demo/stripe/fake-stripe-state";

export const POST = defineRoute(
  { access: "demo", form: z.object({ fault: ChargeFault }) },
  async ({ context, input }) => {
    const result = await advanceAutopayCharge(context, input.fault);
    return result.ok ? { json: input, page: result.data } : result;
  },
);

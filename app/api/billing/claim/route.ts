import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { claimAccount, INVALID_CLAIM_CODE_MESSAGE } from "@/lib/features/billing";

const ClaimForm = z.object({
  code: z.string(INVALID_CLAIM_CODE_MESSAGE).max(40, INVALID_CLAIM_CODE_MESSAGE),
});

export const POST = defineRoute(
  { access: "customer", form: ClaimForm },
  async ({ context, input }) => {
    const result = await claimAccount(context, input.code);
    return result.ok ? { json: { claimed: true }, page: "/billing?claimed=1" } : result;
  },
);

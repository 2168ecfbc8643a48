import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { PersonVersionInput } from "@/app/api/staff/people/_person-input";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { changeGuarantor } from "@/lib/features/billing";

const GuarantorInput = PersonVersionInput.extend({
  guarantorId: Id.optional(),
  accountId: Id.optional(),
  isHolder: z.boolean().optional(),
}).refine(
  ({ guarantorId, accountId }) => (guarantorId === undefined) !== (accountId === undefined),
  {
    path: ["guarantorId"],
    error: "Give either guarantorId or accountId.",
  },
);

export const POST = defineRoute(
  { access: "staff", form: GuarantorInput },
  async ({ context, params, input }) => {
    const result = await changeGuarantor(context, String(params.id), input);
    return result.ok ? { json: result.data, page: getPersonPath(result.data.id) } : result;
  },
);

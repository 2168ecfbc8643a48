import { defineRoute } from "@/app/_server/define-route";
import { Id, NonNegativeInteger } from "@/app/_server/field-schemas";
import { PersonVersionInput } from "@/app/api/staff/people/_person-input";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { mergePeople } from "@/lib/features/booking";

export const POST = defineRoute(
  {
    access: "staff",
    form: PersonVersionInput.extend({ duplicateId: Id, duplicateVersion: NonNegativeInteger }),
  },
  async ({ context, params, input }) => {
    const result = await mergePeople(context, String(params.id), input);
    return result.ok ? { json: result.data, page: getPersonPath(result.data.id) } : result;
  },
);

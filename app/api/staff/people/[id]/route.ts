import { defineRoute } from "@/app/_server/define-route";
import { PersonEditInput } from "@/app/api/staff/people/_person-input";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { updatePerson } from "@/lib/features/people";

export const POST = defineRoute(
  { access: "staff", form: PersonEditInput },
  async ({ context, params, input }) => {
    const result = await updatePerson(context, String(params.id), input);
    return result.ok ? { json: result.data, page: getPersonPath(result.data.id) } : result;
  },
);

import { defineRoute } from "@/app/_server/define-route";
import { PersonVersionInput } from "@/app/api/staff/people/_person-input";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { allowLoginLink } from "@/lib/features/people";

export const POST = defineRoute(
  { access: "staff", form: PersonVersionInput },
  async ({ context, params, input }) => {
    const result = await allowLoginLink(context, String(params.id), input);
    return result.ok ? { json: result.data, page: getPersonPath(result.data.id) } : result;
  },
);

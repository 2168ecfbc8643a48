import { defineRoute } from "@/app/_server/define-route";
import { AssignmentInput } from "@/app/api/staff/inbox/_input-schemas";
import { assignCase } from "@/lib/features/cases";
import { toCaseResponse } from "../_case-action";

export const POST = defineRoute(
  { access: "staff", form: AssignmentInput },
  async ({ services, actor, context, input, params }) => {
    const id = String(params.id);
    return toCaseResponse(context, id, await assignCase(services, actor, id, input), input.next);
  },
);

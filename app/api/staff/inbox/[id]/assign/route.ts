import { defineRoute } from "@/app/_server/define-route";
import { INBOX_PATH } from "@/app/staff/inbox/_paths";
import { assignInboxItem } from "@/lib/features/inbox";
import { AssignmentInput } from "../../_input-schemas";

export const POST = defineRoute(
  { access: "staff", form: AssignmentInput },
  async ({ services, actor, input, params }) => {
    const id = String(params.id);
    const result = await assignInboxItem(services, actor, id, input);
    return result.ok ? { json: { id }, page: input.next ?? INBOX_PATH } : result;
  },
);

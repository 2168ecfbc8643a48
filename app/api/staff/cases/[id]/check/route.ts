import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { NextPath } from "@/app/api/staff/inbox/_input-schemas";
import { checkCaseAsStaff } from "@/lib/features/cases";
import { toCaseResponse } from "../_case-action";

const Input = z.object({ next: NextPath });

export const POST = defineRoute(
  { access: "staff", form: Input },
  async ({ services, actor, context, input, params }) => {
    const id = String(params.id);
    return toCaseResponse(context, id, await checkCaseAsStaff(services, actor, id), input.next);
  },
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { NextPath } from "@/app/api/staff/inbox/_input-schemas";
import { reopenCaseAsStaff } from "@/lib/features/cases";
import { CaseNote, CaseVersion, toCaseResponse } from "../_case-action";

const Input = z.object({ next: NextPath, note: CaseNote, version: CaseVersion });

export const POST = defineRoute(
  { access: "staff", form: Input },
  async ({ services, actor, context, input, params }) => {
    const id = String(params.id);
    return toCaseResponse(
      context,
      id,
      await reopenCaseAsStaff(services, actor, id, input),
      input.next,
    );
  },
);

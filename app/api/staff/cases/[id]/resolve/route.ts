import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { NextPath } from "@/app/api/staff/inbox/_input-schemas";
import { CaseOutcome, resolveCase } from "@/lib/features/cases";
import { CaseNote, CaseResult, CaseVersion, toCaseResponse } from "../_case-action";

const Input = z.object({
  next: NextPath,
  outcome: CaseOutcome,
  note: CaseNote,
  version: CaseVersion,
  result: CaseResult.optional(),
});

export const POST = defineRoute(
  { access: "staff", form: Input },
  async ({ services, actor, context, input, params }) => {
    const id = String(params.id);
    return toCaseResponse(context, id, await resolveCase(services, actor, id, input), input.next);
  },
);

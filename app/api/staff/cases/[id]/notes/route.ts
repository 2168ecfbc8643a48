import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { NextPath } from "@/app/api/staff/inbox/_input-schemas";
import { addCaseNote } from "@/lib/features/cases";
import { CaseNote, toCaseResponse } from "../_case-action";

const Input = z.object({ next: NextPath, text: CaseNote });

export const POST = defineRoute(
  { access: "staff", form: Input },
  async ({ services, actor, context, input, params }) => {
    const id = String(params.id);
    return toCaseResponse(
      context,
      id,
      await addCaseNote(services, actor, id, input.text),
      input.next,
    );
  },
);

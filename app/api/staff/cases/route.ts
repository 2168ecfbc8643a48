import { defineRoute } from "@/app/_server/define-route";
import { CaseFilter, listCases } from "@/lib/features/cases";

export const GET = defineRoute(
  { access: "staff", input: CaseFilter },
  async ({ context, input }) => {
    const { rows, ...paging } = await listCases(context, input);
    return { json: { cases: rows, ...paging } };
  },
);

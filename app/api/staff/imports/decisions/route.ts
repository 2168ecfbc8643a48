import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createTextSchema, Id } from "@/app/_server/field-schemas";
import { resolveImportReview } from "@/lib/features/imports";

const Input = z.object({
  accountId: Id,
  importId: Id,
  withheldMinor: z.int(),
  choice: z.enum(["keep", "post", "adjust"], "Choose which balance is right."),
  note: createTextSchema("Give a reason."),
});

export const POST = defineRoute({ access: "owner", form: Input }, async ({ context, input }) => {
  const result = await resolveImportReview(context, input);
  if (!result.ok) return result;
  return { json: { decided: true }, page: "/staff/imports/decisions" };
});

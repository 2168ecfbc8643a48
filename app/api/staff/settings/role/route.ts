import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { changeStaffRole } from "@/lib/features/settings";
import { TEAM_ROLES } from "@/lib/platform/context/actor";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({ id: Id, role: z.enum(["customer", ...TEAM_ROLES]) });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...change } }) =>
    toSavedResult(await changeStaffRole(context, change), then),
);

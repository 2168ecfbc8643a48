import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { inviteStaff } from "@/lib/features/settings";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { TEAM_ROLES } from "@/lib/platform/context/actor";
import { ButtonForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = ButtonForm.extend({
  email: EmailAddress,
  role: z.enum(TEAM_ROLES, "Role: choose one from the list."),
  providerId: Id.optional(),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, ...invitation } }) =>
    toSavedResult(await inviteStaff(context, invitation), then, "invited"),
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { updateSettings } from "@/lib/platform/settings/update-settings";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({ state: z.enum(["on", "off"], "Choose on or off.") });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, state } }) =>
    toSavedResult(
      await updateSettings(context, "chat", { isChatEnabled: state === "on" }, version),
      then,
    ),
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { validateChannelSetup } from "@/app/staff/outreach/_channels";
import { updateOutreachSettings } from "@/lib/features/outreach";
import { ButtonForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = ButtonForm.extend({
  channel: z.enum(["email", "call"]),
  state: z.enum(["on", "off"]),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ app, context, input: { then, channel, state } }) => {
    const setup = state === "on" && (await validateChannelSetup(app, channel));
    if (setup && !setup.ok) return setup;
    const changes = { [channel === "email" ? "sendsReminders" : "placesCalls"]: state === "on" };
    return toSavedResult(await updateOutreachSettings(context, changes), then);
  },
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { updateSettings } from "@/lib/platform/settings/update-settings";
import { EditForm } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const Form = EditForm.extend({ names: z.enum(["initials", "full"], "Choose one from the list.") });

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, version, names } }) => {
    const changes = { hasFullNamesInFeeds: names === "full" };
    return toSavedResult(await updateSettings(context, "feeds", changes, version), then);
  },
);

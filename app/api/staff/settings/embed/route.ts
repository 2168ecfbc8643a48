import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { EmbedOrigin, MAX_EMBED_ORIGINS } from "@/lib/platform/settings/business-settings";
import { updateSettings } from "@/lib/platform/settings/update-settings";
import { EditForm, parseOrigin } from "../_form-schemas";
import { toSavedResult } from "../_saved-result";

const OriginList = z
  .string()
  .default("")
  .transform((text, refinement) => {
    const origins = new Set<string>();
    for (const entry of text.split(/[\s,]+/).filter(Boolean)) {
      const origin = EmbedOrigin.safeParse(parseOrigin(entry)).data;
      if (origin) origins.add(origin);
      else
        refinement.addIssue(
          `Websites: ${entry.slice(0, 80)} is not a site's address. Write one such as https://www.example.com, with no page or * in it.`,
        );
    }
    return [...origins];
  })
  .refine(
    ({ length }) => length <= MAX_EMBED_ORIGINS,
    `Websites: list at most ${MAX_EMBED_ORIGINS}.`,
  );

export const POST = defineRoute(
  { access: "owner", form: EditForm.extend({ embedOrigins: OriginList }) },
  async ({ context, input: { then, version, ...changes } }) =>
    toSavedResult(await updateSettings(context, "embed", changes, version), then),
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id } from "@/app/_server/field-schemas";
import { archiveResource, RESOURCE_KINDS } from "@/lib/features/booking";
import { ButtonForm } from "../_form-schemas";
import { toAvailabilityResult, toSavedResult } from "../_saved-result";

const Form = ButtonForm.extend({
  id: Id,
  kind: z.enum(RESOURCE_KINDS),
  to: z.enum(["archived", "live"]),
});

export const POST = defineRoute(
  { access: "owner", form: Form },
  async ({ context, input: { then, id, kind, to } }) => {
    const isArchived = to === "archived";
    const result = await archiveResource(context, { id, kind, isArchived });
    if (!isArchived || kind === "service") return toSavedResult(result, then);
    return toAvailabilityResult(
      context,
      result,
      then,
      kind === "room" ? { roomId: id } : { providerId: id },
    );
  },
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { closeFailedMessage, getFailedMessagePath } from "@/lib/features/inbox";
import { NextPath } from "../../../_input-schemas";

const Input = z.object({
  outcome: z.enum(["retried", "dismissed"], "Choose whether to retry or dismiss it."),
  next: NextPath,
});

export const POST = defineRoute(
  { access: "staff", form: Input },
  async ({ context, input: { outcome, next }, params }) => {
    const id = String(params.id);
    const result = await closeFailedMessage(context, id, outcome);
    return result.ok ? { json: { id }, page: next ?? getFailedMessagePath(id) } : result;
  },
);

import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { resumeOwnContact } from "@/lib/features/billing";

/** `stopIds` is a comma-separated list. */
export const POST = defineRoute(
  { access: "customer", form: z.object({ stopIds: z.string().max(10_000).default("") }) },
  async ({ app, context, input }) => {
    const { grants } = await app.runtime.view(context.actor);
    const result = await resumeOwnContact({ ...context, grants }, input.stopIds.split(","));
    return result.ok ? { json: { resumed: true }, page: "/billing/reminders?resumed=1" } : result;
  },
);

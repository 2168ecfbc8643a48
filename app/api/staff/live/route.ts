import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { countInboxItems } from "@/lib/features/inbox";
import { isStaffRole } from "@/lib/platform/context/actor";
import { ChangeToken, checkForChanges } from "@/lib/platform/events/change-token";

export const GET = defineRoute(
  { access: "provider", isPolled: true, input: z.object({ token: ChangeToken }) },
  async ({ actor, context, input }) => {
    const { token, hasChanged, hasWindowAdvanced } = await checkForChanges(context, input.token);
    // A failed job enters the inbox without an event, so the count is also read periodically.
    const shouldCount = isStaffRole(actor.role) && (hasChanged || hasWindowAdvanced);
    const inboxCount = shouldCount ? await countInboxItems(context) : undefined;
    return { json: { token, hasChanged, inboxCount } };
  },
);

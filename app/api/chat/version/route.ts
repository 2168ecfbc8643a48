import { defineRoute } from "@/app/_server/define-route";
import { getOwnConversationVersion } from "@/lib/features/requests";

export const GET = defineRoute({ access: "customer", isPolled: true }, async ({ context }) => ({
  json: { version: await getOwnConversationVersion(context) },
}));

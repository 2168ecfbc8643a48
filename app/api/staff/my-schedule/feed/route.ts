import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { FEED_PAGE_PATH } from "@/app/_server/feed-token-cookie";
import { buildFeedUrl, storeFeedToken } from "@/app/staff/my-schedule/_feed-token";
import { createCalendarFeed, revokeCalendarFeed } from "@/lib/features/booking";

const form = z.object({ operation: z.enum(["create", "revoke"]) });

export const POST = defineRoute({ access: "provider", form }, async ({ app, context, input }) => {
  if (input.operation === "revoke") {
    const result = await revokeCalendarFeed(context);
    return result.ok ? { json: { url: null }, page: `${FEED_PAGE_PATH}?done=revoked` } : result;
  }
  const result = await createCalendarFeed(context);
  if (!result.ok) return result;
  await storeFeedToken(result.data.token);
  const url = await buildFeedUrl(app, result.data.token);
  return { json: { url }, page: `${FEED_PAGE_PATH}?done=created` };
});

import { defineRoute } from "@/app/_server/define-route";
import { createDownloadResponse } from "@/app/_server/download";
import { findFeedProvider, renderCalendarFeed } from "@/lib/features/booking";

export const GET = defineRoute(
  {
    access: "credential",
    credential: ({ context, request }) =>
      findFeedProvider(context, request.nextUrl.searchParams.get("token") ?? ""),
  },
  async ({ context, proof: provider }) => {
    const content = await renderCalendarFeed(context, provider.id);
    return createDownloadResponse("schedule.ics", "text/calendar; charset=utf-8", content);
  },
);

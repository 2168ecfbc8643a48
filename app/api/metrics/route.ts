import { defineRoute } from "@/app/_server/define-route";
import { collectMetrics, METRICS_MEDIA_TYPE } from "@/lib/features/reports";
import { hasBearerToken } from "@/lib/platform/auth/bearer-token";
import { getConfig } from "@/lib/platform/config/config";

export const GET = defineRoute(
  {
    access: "credential",
    credential: ({ request }) => hasBearerToken(request.headers, getConfig().METRICS_TOKEN) || null,
    about: {
      summary: "Read open cases, job lag and other gauges, with METRICS_TOKEN",
      responses: { 200: { description: "Prometheus's text format.", mediaType: "text/plain" } },
    },
  },
  async ({ context }) =>
    new Response(await collectMetrics(context), {
      headers: { "content-type": METRICS_MEDIA_TYPE },
    }),
);

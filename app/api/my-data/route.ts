import { defineRoute } from "@/app/_server/define-route";
import { createJsonDownloadResponse } from "@/app/_server/download";
import { exportOwnData } from "@/lib/features/reports";

export const GET = defineRoute({ access: "customer" }, async ({ app, actor, context }) => {
  const result = await exportOwnData(context, await app.runtime.view(actor));
  return result.ok ? createJsonDownloadResponse("my-data", result.data) : result;
});

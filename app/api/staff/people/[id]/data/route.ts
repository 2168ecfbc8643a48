import { defineRoute } from "@/app/_server/define-route";
import { createJsonDownloadResponse } from "@/app/_server/download";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { exportPersonData } from "@/lib/features/reports";

export const GET = defineRoute({ access: "owner" }, async ({ context, params }) => {
  const data = await exportPersonData(context, String(params.id));
  return data ? createJsonDownloadResponse("person-data", data) : ACCESS_ERRORS.not_found;
});

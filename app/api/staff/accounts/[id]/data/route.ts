import { defineRoute } from "@/app/_server/define-route";
import { createJsonDownloadResponse } from "@/app/_server/download";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { exportAccountData } from "@/lib/features/reports";

export const GET = defineRoute({ access: "owner" }, async ({ context, params }) => {
  const data = await exportAccountData(context, String(params.id));
  return data ? createJsonDownloadResponse("account-data", data) : ACCESS_ERRORS.not_found;
});

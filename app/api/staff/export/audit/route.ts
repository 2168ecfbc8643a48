import { defineRoute } from "@/app/_server/define-route";
import { createDownloadResponse } from "@/app/_server/download";
import { getRecordPath } from "@/app/staff/_activity/record-path";
import { AuditFilter, exportAuditLog } from "@/lib/features/reports";

export const GET = defineRoute(
  { access: "owner", input: AuditFilter },
  async ({ app, context, input }) => {
    const { portalUrl: origin } = await app.mailer.addresses();
    const { fileName, stream } = await exportAuditLog(context, input, { origin, getRecordPath });
    return createDownloadResponse(fileName, "text/csv; charset=utf-8", stream);
  },
);

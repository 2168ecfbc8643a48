import { defineRoute } from "@/app/_server/define-route";
import { createDownloadResponse } from "@/app/_server/download";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { exportAppointmentCalendar } from "@/lib/features/booking";

export const GET = defineRoute({ access: "customer" }, async ({ app, context, params }) => {
  const { portalUrl } = await app.mailer.addresses();
  const file = await exportAppointmentCalendar(context, String(params.reference), portalUrl);
  if (!file) return ACCESS_ERRORS.not_found;
  return createDownloadResponse(file.fileName, "text/calendar; charset=utf-8", file.content);
});

import { defineRoute } from "@/app/_server/define-route";
import { createDownloadResponse } from "@/app/_server/download";
import { ACCESS_ERRORS, fromZodError } from "@/app/_server/http-errors";
import { createExportQuerySchema, EXPORT_LIST_NAMES, exportList } from "@/lib/features/reports";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { omitEmptyValues } from "@/lib/shared/omit-empty-values";

export const GET = defineRoute({ access: "staff" }, async ({ context, params, request }) => {
  const name = EXPORT_LIST_NAMES.find((each) => each === params.list);
  if (!name) return ACCESS_ERRORS.not_found;
  const schema = createExportQuerySchema(name, context, await getSettings(context));
  const query = schema.safeParse(omitEmptyValues(Object.fromEntries(request.nextUrl.searchParams)));
  if (!query.success) return fromZodError(query.error);
  const { fileName, stream } = await exportList(context, name, query.data);
  return createDownloadResponse(fileName, "text/csv; charset=utf-8", stream);
});

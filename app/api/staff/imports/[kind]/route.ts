import { defineRoute } from "@/app/_server/define-route";
import { ACCESS_ERRORS, fromZodError, getHttpStatus } from "@/app/_server/http-errors";
import {
  collectFlatOptions,
  ImportKind,
  ImportOptions,
  isPublishable,
  listUnansweredOptions,
  previewImport,
  runImport,
  unflattenImportOptions,
} from "@/lib/features/imports";
import { validateStorableJson } from "@/lib/platform/db/validate-storable-json";
import { toFailure } from "@/lib/shared/result";
import { parseMultipart, readUpload } from "../_read-upload";

/** The request body is the file, whatever its content type. The options are query parameters. */
export const POST = defineRoute({ access: "owner" }, async ({ context, params, request }) => {
  const kind = ImportKind.safeParse(params.kind).data;
  if (!kind) return ACCESS_ERRORS.not_found;
  const query = collectFlatOptions(request.nextUrl.searchParams);
  const queryError = validateStorableJson(query);
  if (queryError) return toFailure("BAD_REQUEST", queryError);
  const { data: options, error } = ImportOptions.safeParse(unflattenImportOptions(query));
  if (!options) return fromZodError(error);
  const body = await readUpload(request);
  if (!body.ok) return body;
  // `curl -F` sends a multipart body, whose boundary lines would be parsed as rows.
  const bytes = (await parseMultipart(request, body.data))?.file?.bytes ?? body.data;

  // An unrecognized `preview` value selects the preview, which writes nothing.
  const isPreview = query.preview !== undefined && !["0", "false"].includes(String(query.preview));
  const result = await (isPreview ? previewImport : runImport)(context, { kind, bytes, options });
  if (!result.ok) return result;
  const report = result.data;
  if (isPreview || isPublishable(report)) return { json: report };
  const unanswered = listUnansweredOptions(report);
  const cause = report.errorCount > 0 ? "has errors" : "needs the answers in error.fields";
  const message = `The file ${cause}, so nothing was imported.`;
  const failure = toFailure(
    "ROWS_REFUSED",
    message,
    unanswered.length > 0 ? unanswered : undefined,
  );
  return Response.json({ error: failure.error, ...report }, { status: getHttpStatus(failure) });
});

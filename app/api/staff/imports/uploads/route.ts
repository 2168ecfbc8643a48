import { defineRoute } from "@/app/_server/define-route";
import { toResponse } from "@/app/_server/responses";
import {
  ImportKind,
  ImportOptions,
  startUpload,
  unflattenImportOptions,
} from "@/lib/features/imports";
import { toFieldFailure, type Failure } from "@/lib/shared/result";
import { parseMultipart, readUpload } from "../_read-upload";
import { startImportStep } from "./_start-import-step";

const Input = ImportOptions.extend({ kind: ImportKind });

export const POST = defineRoute({ access: "owner" }, async ({ app, context, request }) => {
  const body = await readUpload(request);
  const form = body.ok ? await parseMultipart(request, body.data) : null;
  const { file, fields = {} } = form ?? {};
  const returnToForm = (failure: Failure): Promise<Response> =>
    toResponse(request, failure, fields);
  if (!body.ok) return returnToForm(body);
  if (!file?.bytes.length)
    return returnToForm(toFieldFailure("file", "Choose a file that is not empty."));
  const { data, error } = Input.safeParse(unflattenImportOptions(fields));
  if (!data) {
    const [issue] = error.issues;
    return returnToForm(toFieldFailure(String(issue?.path[0]), issue?.message ?? ""));
  }

  const { kind, ...options } = data;
  const fileName = file.name.slice(0, 200).replace(/[\p{Cc}\p{Cs}]/gu, "");
  const { bytes } = file;
  const result = await startUpload(context, { kind, fileName, bytes, options });
  if (!result.ok) return returnToForm(result);
  return { json: result.data, page: await startImportStep(app, result.data.id) };
});

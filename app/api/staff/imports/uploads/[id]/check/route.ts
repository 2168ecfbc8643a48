import { defineRoute } from "@/app/_server/define-route";
import { NonNegativeInteger } from "@/app/_server/field-schemas";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { startImportStep } from "@/app/api/staff/imports/uploads/_start-import-step";
import { advanceUpload, findImport, OptionsRevision, reviseOptions } from "@/lib/features/imports";

const Input = OptionsRevision.extend({ version: NonNegativeInteger });

export const POST = defineRoute(
  { access: "owner", form: Input },
  async ({ app, context, params, input: { version, ...revision } }) => {
    const id = String(params.id);
    const upload = await findImport(context, id);
    if (!upload) return ACCESS_ERRORS.not_found;
    // `revision` has indexes into the report of `version`. `advanceUpload` ignores a stale one.
    const options = reviseOptions(upload, revision);
    if (!options.ok) return options;
    const next = { state: "checking", options: options.data } as const;
    const result = await advanceUpload(context, { id, version }, next);
    return result.ok ? { json: result.data, page: await startImportStep(app, id) } : result;
  },
);

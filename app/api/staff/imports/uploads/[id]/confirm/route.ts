import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { NonNegativeInteger } from "@/app/_server/field-schemas";
import { startImportStep } from "@/app/api/staff/imports/uploads/_start-import-step";
import { advanceUpload } from "@/lib/features/imports";

const Input = z.object({ version: NonNegativeInteger });

export const POST = defineRoute(
  { access: "owner", form: Input },
  async ({ app, context, params, input: { version } }) => {
    const id = String(params.id);
    const next = { state: "importing" } as const;
    const result = await advanceUpload(context, { id, version }, next);
    return result.ok ? { json: result.data, page: await startImportStep(app, id) } : result;
  },
);

import { defineRoute } from "@/app/_server/define-route";
import { discardUpload } from "@/lib/features/imports";

export const POST = defineRoute({ access: "owner" }, async ({ context, params }) => {
  const result = await discardUpload(context, String(params.id));
  return result.ok ? { json: {}, page: "/staff/imports" } : result;
});

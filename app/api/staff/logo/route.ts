import { defineRoute } from "@/app/_server/define-route";
import { toResponse } from "@/app/_server/responses";
import { saveLogo } from "@/lib/features/settings";
import { readImageUpload } from "../_read-image-upload";
import { toSavedResult } from "../settings/_saved-result";

export const POST = defineRoute({ access: "owner" }, async ({ context, request }) => {
  const upload = await readImageUpload(request, "logo");
  const result = upload.ok
    ? await saveLogo(context, upload.data.bytes, upload.data.version)
    : upload;
  return toResponse(request, toSavedResult(result, "/staff/settings/look"), {});
});

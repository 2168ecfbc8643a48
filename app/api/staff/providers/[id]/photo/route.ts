import { defineRoute } from "@/app/_server/define-route";
import { toResponse } from "@/app/_server/responses";
import { readImageUpload } from "@/app/api/staff/_read-image-upload";
import { toSavedResult } from "@/app/api/staff/settings/_saved-result";
import { saveProviderPhoto } from "@/lib/features/settings";

export const POST = defineRoute({ access: "owner" }, async ({ context, params, request }) => {
  const providerId = String(params.id);
  const upload = await readImageUpload(request, "photo");
  const result = upload.ok
    ? await saveProviderPhoto(context, providerId, upload.data.bytes, upload.data.version)
    : upload;
  return toResponse(request, toSavedResult(result, `/staff/settings/providers/${providerId}`), {});
});

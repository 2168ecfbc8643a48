import { defineRoute } from "@/app/_server/define-route";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { readProviderPhoto } from "@/lib/features/settings";

export const GET = defineRoute({ access: "public" }, async ({ context, params }) => {
  const photo = await readProviderPhoto(context, String(params.id));
  if (!photo) return ACCESS_ERRORS.not_found;
  return new Response(photo.bytes, { headers: { "content-type": photo.mediaType } });
});

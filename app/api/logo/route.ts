import { defineRoute } from "@/app/_server/define-route";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { readLogo } from "@/lib/features/settings";

export const GET = defineRoute({ access: "public" }, async ({ context }) => {
  const logo = await readLogo(context);
  if (!logo) return ACCESS_ERRORS.not_found;
  return new Response(logo.bytes, { headers: { "content-type": logo.mediaType } });
});

import { defineRoute } from "@/app/_server/define-route";
import { LocalPath } from "@/app/_server/local-path";
import { createRedirectResponse } from "@/app/_server/responses";
import { finishOidcSignIn } from "@/lib/platform/auth/sign-in/oidc-sign-in";

export const GET = defineRoute({ access: "public" }, async ({ context, request }) => {
  const result = await finishOidcSignIn(context, request);
  if (!result) return createRedirectResponse("/sign-in?failed=oidc");
  const response = createRedirectResponse(LocalPath.parse(result.next));
  for (const cookie of result.cookies) response.headers.append("set-cookie", cookie);
  return response;
});

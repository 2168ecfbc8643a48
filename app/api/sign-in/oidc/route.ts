import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { createRedirectResponse } from "@/app/_server/responses";
import { beginOidcSignIn } from "@/lib/platform/auth/sign-in/oidc-sign-in";

export const GET = defineRoute(
  { access: "public", input: z.object({ next: LocalPath }) },
  async ({ context, input }) =>
    createRedirectResponse(
      (await beginOidcSignIn(context, withQuery("/welcome", input))) ??
        withQuery("/sign-in", { ...input, failed: "oidc" }),
    ),
);

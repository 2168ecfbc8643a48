import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { SignInIdempotencyKey } from "@/lib/platform/auth/session-token";
import { requestSignInCode } from "@/lib/platform/auth/sign-in/sign-in";

const Input = z.object({ email: EmailAddress, next: LocalPath, nonce: SignInIdempotencyKey });

export const POST = defineRoute(
  { access: "public", form: Input },
  async ({ context, input, request }) => {
    const { email, next } = input;
    const result = await requestSignInCode(context, request.headers, input);
    if (!result.ok) return result;
    return { json: { sent: true }, page: withQuery("/sign-in/code", { email, next }) };
  },
);

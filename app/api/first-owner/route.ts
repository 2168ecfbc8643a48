import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { replaceSessionCookie } from "@/lib/platform/auth/session-cookie";
import { SignInIdempotencyKey } from "@/lib/platform/auth/session-token";
import { claimOwnership } from "@/lib/platform/auth/sign-in/first-owner";

const Input = z.object({
  token: z.string().max(200).default(""),
  email: EmailAddress,
  nonce: SignInIdempotencyKey,
});

export const POST = defineRoute(
  { access: "public", form: Input },
  async ({ app, context, input }) => {
    const result = await claimOwnership(context, { ...input, secret: app.secret });
    if (!result.ok) return result;
    await replaceSessionCookie(context, result.data);
    return { json: { signedIn: true }, page: "/welcome" };
  },
);

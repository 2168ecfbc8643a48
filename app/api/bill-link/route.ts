import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { redeemBillLink } from "@/lib/features/billing";
import { replaceSessionCookie } from "@/lib/platform/auth/session-cookie";

/** `secret` is the answer to the link's challenge. */
const Input = z.object({
  token: z.string().max(200),
  secret: z.string().max(100, "That answer is too long.").default(""),
});

export const POST = defineRoute(
  { access: "public", form: Input },
  async ({ app, context, input: { token, secret: answer } }) => {
    const result = await redeemBillLink(context, app.secret, { token, answer });
    if (!result.ok) return result;
    await replaceSessionCookie(context, result.data);
    return { json: { verified: true }, page: "/billing" };
  },
);

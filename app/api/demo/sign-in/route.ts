import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { DEMO_DOMAIN, signInDemoUser } from "@/lib/demo/demo-user";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { replaceSessionCookie } from "@/lib/platform/auth/session-cookie";

const Input = z.object({
  email: EmailAddress.refine(
    (email) => email.endsWith(DEMO_DOMAIN),
    `Use an ${DEMO_DOMAIN} address.`,
  ),
  next: LocalPath,
});

export const POST = defineRoute({ access: "demo", form: Input }, async ({ context, input }) => {
  await replaceSessionCookie(context, await signInDemoUser(context, input.email));
  return { json: { signedIn: true }, page: withQuery("/welcome", { next: input.next }) };
});

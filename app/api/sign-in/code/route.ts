import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath, withQuery } from "@/app/_server/local-path";
import { findBookingDraft } from "@/app/book/_booking-draft";
import { startBookingWithProfile } from "@/app/book/_start-booking";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { SignInIdempotencyKey } from "@/lib/platform/auth/session-token";
import { signInWithCode } from "@/lib/platform/auth/sign-in/sign-in";
import { toFieldFailure } from "@/lib/shared/result";

const INVALID_CODE_MESSAGE = "Enter the 8 digits from the email.";

const Input = z.object({
  email: EmailAddress,
  code: z
    .string({ error: INVALID_CODE_MESSAGE })
    .transform((code) => code.normalize("NFKC").replace(/[\s.-]/g, ""))
    .pipe(z.string().regex(/^\d{8}$/, INVALID_CODE_MESSAGE))
    .optional(),
  /** From the emailed link, in place of `code`. */
  token: z.string().max(200).optional(),
  next: LocalPath,
  nonce: SignInIdempotencyKey,
});

export const POST = defineRoute(
  { access: "public", form: Input },
  async ({ app, context, input, request }) => {
    const { email, code, token, next, nonce } = input;
    const value = token ?? code;
    if (value === undefined) return toFieldFailure("code", INVALID_CODE_MESSAGE);
    const result = await signInWithCode(context, request.headers, {
      email,
      nonce,
      credential: { type: token === undefined ? "code" : "link", value },
    });
    if (!result.ok) return result;
    const call = { app, request, context: { ...context, actor: result.data } };
    const draft = await findBookingDraft(call.context);
    const booking = draft && (await startBookingWithProfile(call, draft));
    // The code is consumed, so a failure must not return to its form.
    if (booking && !("error" in booking)) return booking;
    // The welcome page redirects to `next` if the profile is complete.
    return { json: { signedIn: true }, page: withQuery("/welcome", { next }) };
  },
);

import { defineRoute } from "@/app/_server/define-route";
import { createPhoneSchema } from "@/app/_server/field-schemas";
import { withQuery } from "@/app/_server/local-path";
import { BookingForm, getBookingPath, validateDraftAnswers } from "@/app/book/_booking-draft";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { SignInIdempotencyKey } from "@/lib/platform/auth/session-token";
import { requestSignInCode } from "@/lib/platform/auth/sign-in/sign-in";
import { toFieldFailure } from "@/lib/shared/result";
import { INVALID_PHONE_MESSAGE, PersonName } from "@/lib/shared/text/contact-details";

/** Emails a sign-in code that carries the form's values. The response is the same for any `email`. */
export const POST = defineRoute(
  {
    access: "public",
    form: (locale) =>
      BookingForm.extend({
        email: EmailAddress,
        name: PersonName.optional(),
        phone: createPhoneSchema(locale).optional(),
        nonce: SignInIdempotencyKey,
      }),
  },
  async ({ context, input: { email, nonce, ...draft }, request }) => {
    if (draft.name && !draft.phone) return toFieldFailure("phone", INVALID_PHONE_MESSAGE);
    if (draft.phone && !draft.name) return toFieldFailure("name", "Enter your full name.");
    const answersError = await validateDraftAnswers(context, draft);
    if (answersError) return answersError;
    const next = getBookingPath(draft);
    const codeRequest = { email, next, nonce, payload: draft };
    const result = await requestSignInCode(context, request.headers, codeRequest);
    if (!result.ok) return result;
    return { json: { sent: true }, page: withQuery("/sign-in/code", { email, next }) };
  },
);

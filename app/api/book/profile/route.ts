import { defineRoute } from "@/app/_server/define-route";
import { createPhoneSchema } from "@/app/_server/field-schemas";
import { BookingForm, validateDraftAnswers } from "@/app/book/_booking-draft";
import { startBookingWithProfile } from "@/app/book/_start-booking";
import { PersonName } from "@/lib/shared/text/contact-details";

export const POST = defineRoute(
  {
    access: "signed_in",
    form: (locale) => BookingForm.extend({ name: PersonName, phone: createPhoneSchema(locale) }),
  },
  async (call) =>
    (await validateDraftAnswers(call.context, call.input)) ??
    startBookingWithProfile(call, call.input),
);

import { z } from "zod";
import { getConfirmBirthDatePath } from "@/app/_components/booking/pending-link-notice";
import { defineRoute } from "@/app/_server/define-route";
import { createPhoneSchema } from "@/app/_server/field-schemas";
import { LocalPath } from "@/app/_server/local-path";
import { completeProfile, hasPendingLink } from "@/lib/features/people";
import { PersonName } from "@/lib/shared/text/contact-details";

export const POST = defineRoute(
  {
    access: "signed_in",
    form: (locale) =>
      z.object({ name: PersonName, phone: createPhoneSchema(locale), next: LocalPath }),
  },
  async ({ app, context, input }) => {
    const result = await completeProfile(context, input);
    if (!result.ok) return result;
    const isLinkPending = app.hasLocalBooking && (await hasPendingLink(context));
    const page = isLinkPending ? getConfirmBirthDatePath(input.next) : input.next;
    return { json: { finished: true }, page };
  },
);

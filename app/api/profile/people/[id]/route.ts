import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { createPhoneSchema, IdempotencyKey, NonNegativeInteger } from "@/app/_server/field-schemas";
import { updateOwnPerson } from "@/lib/features/people";
import { PersonName } from "@/lib/shared/text/contact-details";

export const POST = defineRoute(
  {
    access: "customer",
    form: (locale) =>
      z.object({
        name: PersonName,
        phone: createPhoneSchema(locale).nullable().default(null),
        nonce: IdempotencyKey,
        version: NonNegativeInteger,
      }),
  },
  async ({ context, input, params }) => {
    const result = await updateOwnPerson(context, String(params.id), input);
    return result.ok ? { json: result.data, page: "/profile?saved=1" } : result;
  },
);

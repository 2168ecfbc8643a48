import { z } from "zod";
import {
  createTextSchema,
  IdempotencyKey,
  NonNegativeInteger,
  ZipCode,
} from "@/app/_server/field-schemas";
import { coerceFormValue } from "@/app/_server/parse-form";
import { AccountNumber } from "@/lib/features/billing";
import {
  MAX_OTHER_PHONES,
  MAX_STAFF_ALERT_CHARS,
  MAX_STAFF_NOTES_CHARS,
  PhoneLabel,
} from "@/lib/features/people";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { PersonName, PhoneInput } from "@/lib/shared/text/contact-details";

const Label = z.enum(PhoneLabel, "Choose mobile, home, work or other.");

/** A form sends an object with the keys "0", "1" and so on, because field names cannot have brackets. */
const OtherPhones = z.preprocess(
  (rows) => (typeof rows === "object" && rows !== null ? Object.values(rows) : rows),
  z
    .array(coerceFormValue(z.object({ phone: PhoneInput.optional(), label: Label.optional() })))
    .max(MAX_OTHER_PHONES, `Give at most ${MAX_OTHER_PHONES} other phone numbers.`),
);

const createOptionalText = (maxChars: number): z.ZodType<string | null | undefined> =>
  createTextSchema("Enter text.", maxChars).nullish();

export const PersonInput = z.object({
  nonce: IdempotencyKey,
  name: PersonName,
  email: EmailAddress.optional(),
  phone: PhoneInput.optional(),
  dateOfBirth: z.iso.date("Enter a real date of birth.").optional(),
  accountNumber: AccountNumber.optional(),
  phoneLabel: Label.nullish(),
  otherPhones: OtherPhones.optional(),
  chartNumber: createOptionalText(40),
  street: createOptionalText(200),
  city: createOptionalText(100),
  state: createOptionalText(100),
  zip: ZipCode.nullish(),
  staffNotes: createOptionalText(MAX_STAFF_NOTES_CHARS),
  staffAlert: createOptionalText(MAX_STAFF_ALERT_CHARS),
});

/** A blank form field is parsed as omitted, so the edit form sets `clearOmitted` to store it as null. */
export const PersonEditInput = PersonInput.extend({
  version: NonNegativeInteger,
  clearOmitted: z.boolean().optional(),
}).transform(({ clearOmitted, ...input }) => {
  if (!clearOmitted) return input;
  const { phoneLabel = null, chartNumber = null, staffNotes = null, staffAlert = null } = input;
  const { street = null, city = null, state = null, zip = null, otherPhones = [] } = input;
  return {
    ...input,
    phoneLabel,
    otherPhones,
    chartNumber,
    street,
    city,
    state,
    zip,
    staffNotes,
    staffAlert,
  };
});

export const PersonVersionInput = z.object({ nonce: IdempotencyKey, version: NonNegativeInteger });

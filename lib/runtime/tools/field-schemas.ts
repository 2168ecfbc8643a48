import { z } from "zod";
import { PersonName, PhoneInput } from "@/lib/shared/text/contact-details";

export function defineTextField(title: string, max: number, description?: string): z.ZodString {
  return (
    z
      .string({ error: `${title} must be text.` })
      // PostgreSQL's text cannot hold a NUL.
      .overwrite((text) => text.replaceAll("\0", ""))
      .trim()
      .max(max, `${title} can have at most ${max} characters.`)
      .meta({ title, description })
  );
}

export function defineDateField(title: string): z.ZodISODate {
  return z.iso.date("Give a real date, such as 2027-03-15.").meta({ title });
}

/** An amount in major units, which `parseMoney` parses once the currency is known. */
export function defineAmountField(title: string, description: string): z.ZodType<number | string> {
  const advice = "Give an amount such as 450 or 450.50.";
  return z.union([z.number(), z.string().max(40, advice)], advice).meta({ title, description });
}

export const contactFields = {
  name: PersonName.meta({ title: "Name" }),
  phone: PhoneInput.meta({ title: "Phone number" }),
};

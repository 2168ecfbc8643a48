import type { z } from "zod";
import { EmailAddress } from "@/lib/platform/auth/email-address";
import { PersonName } from "@/lib/shared/text/contact-details";
import { GENERATION_PATTERN } from "@/lib/shared/text/match-name";
import { CellParseError, type ImportFields, type RowValues } from "./import-field";
import { parseName, parseNameParts, type ParsedName } from "./parse-name";
import { phoneImportFields } from "./phone-fields";

export function createCellParser<Value>(
  schema: z.ZodType<Value>,
  errorMessage: string,
): (text: string) => Value | CellParseError {
  return (text) => schema.safeParse(text).data ?? new CellParseError(errorMessage);
}

export function parseBooleanCell(text: string): boolean | CellParseError {
  if (/^(y|yes|true|1|x|✓)$/i.test(text)) return true;
  return /^(n|no|false|0)$/i.test(text) ? false : new CellParseError("is neither yes nor no");
}

export const parseNameCell = createCellParser(
  PersonName,
  "is not a name of at most 100 characters",
);

/** Matches addresses that fill a mandatory field of the source system. Whoever owns one could sign in with it. */
const PLACEHOLDER_EMAIL_PATTERN =
  /^(?:no[._-]?(?:e?mail|reply)\d*|none|declined|refused|unknown)@|@(?:no-?e?mail|none)\.\w+$/;

const parseEmailCell = createCellParser(
  EmailAddress.refine((email) => !PLACEHOLDER_EMAIL_PATTERN.test(email)),
  "is not an email address",
);

/** Returns `aliases`, followed by each with the prefixes that exports use. */
export function addAliasPrefixes(...aliases: string[]): string[] {
  return ["", "patient ", "client ", "customer ", "invitee "].flatMap((prefix) =>
    aliases.map((alias) => prefix + alias),
  );
}

/** The name and contact fields of every `ImportKind`. */
export const contactImportFields = {
  firstName: {
    label: "First name",
    aliases: addAliasPrefixes("first name", "first", "given name", "forename", "fname"),
    parse: parseNameCell,
  },
  lastName: {
    label: "Last name",
    aliases: addAliasPrefixes("last name", "last", "surname", "family name", "lname"),
    parse: parseNameCell,
  },
  fullName: {
    label: "Full name",
    aliases: [
      // QuickBooks has both: this is the customer, and "Full name" is its optional contact person.
      "customer full name",
      "full name",
      ...addAliasPrefixes("name"),
      "patient full name",
      "patient",
      "customer",
      "client",
      "invitee",
      "contact name",
      "display name",
      "customer display name",
      "contact",
    ],
    parse: parseNameCell,
  },
  nameSuffix: {
    label: "Name suffix",
    aliases: ["suffix", "name suffix"],
    parse: (text) => (GENERATION_PATTERN.test(text) ? text : ""),
  },
  businessName: {
    label: "Business name",
    aliases: ["company name", "company", "business name"],
    parse: parseNameCell,
    isDetail: true,
  },
  email: {
    label: "Email",
    aliases: [...addAliasPrefixes("email", "email address"), "mail", "main email", "primary email"],
    parse: parseEmailCell,
    isDetail: true,
  },
  ...phoneImportFields,
} satisfies ImportFields;

export const NAME_COLUMNS = ["lastName", "fullName"];
export const MISSING_NAME_MESSAGE = "There is no name.";

/** Prefers separate columns to `fullName`, and either to `businessName`. Returns null if the row has no name. */
export function parseRowName(values: RowValues<typeof contactImportFields>): ParsedName | null {
  const { firstName, lastName, fullName, nameSuffix, businessName } = values;
  if (firstName === null && lastName === null && fullName === null)
    return businessName === null ? null : { firstName: "", lastName: businessName, suffix: "" };
  const name =
    lastName === null && fullName !== null
      ? parseName(fullName)
      : parseNameParts(firstName ?? "", lastName ?? "");
  return nameSuffix ? { ...name, suffix: nameSuffix } : name;
}

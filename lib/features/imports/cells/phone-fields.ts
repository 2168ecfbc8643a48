import { findPhoneNumbersInText, isSupportedCountry } from "libphonenumber-js/min";
import type { LabeledPhone, PhoneLabel } from "@/lib/features/people";
import { parsePhone } from "@/lib/shared/text/contact-details";
import {
  CellParseError,
  type CellFormats,
  type ImportField,
  type ImportFields,
  type RowValues,
} from "./import-field";

const PHONE_ERROR = new CellParseError("is not a phone number with its area code");

/** Matches 000-000-0000 and 999-999-9999, which fill a mandatory field of the source system. */
const PLACEHOLDER_PATTERN = /(\d)\1{9}$/;

const LABEL_WORDS = {
  mobile: ["mobile", "cell", "wireless"],
  home: ["home", "hm"],
  work: ["work", "wk", "business", "biz", "office"],
  other: ["other", "alternate", "alt", "secondary"],
} satisfies Record<PhoneLabel, string[]>;
const LABELS = ["mobile", "home", "work", "other"] as const;

function parsePhoneCell(text: string, { country }: CellFormats): string | CellParseError {
  const phone = parsePhone(text, country);
  return phone === null || PLACEHOLDER_PATTERN.test(phone) ? PHONE_ERROR : phone;
}

/** Parses "Phone: 617-555-0100 Mobile: 617-555-0101" or "617-555-0101 (Mobile)". Omits a fax number. */
function parsePhoneListCell(
  text: string,
  { country }: CellFormats,
): LabeledPhone[] | CellParseError {
  const matches = findPhoneNumbersInText(text, isSupportedCountry(country) ? country : undefined);
  if (matches.length === 0) return PHONE_ERROR;
  return matches.flatMap(({ number, startsAt, endsAt }) => {
    const labelMatch =
      /(\w+): ?$/.exec(text.slice(0, startsAt)) ?? /^ ?\((\w+)\)/.exec(text.slice(endsAt));
    const word = labelMatch?.[1]?.toLowerCase() ?? "";
    const label = LABELS.find((each) => LABEL_WORDS[each].includes(word)) ?? null;
    return word === "fax" ? [] : { phone: number.number, label };
  });
}

function createPhoneField(
  label: string,
  words: string[],
  otherAliases: string[],
): ImportField<string> {
  const aliases = words.flatMap((word) => [
    `${word} phone`,
    `${word} phone number`,
    `${word} number`,
    `phone ${word}`,
    `patient ${word} phone`,
  ]);
  return {
    label,
    aliases: [...aliases, ...otherAliases],
    parse: parsePhoneCell,
    isDetail: true,
    variantOf: "phone",
  };
}

export const phoneImportFields = {
  phone: createPhoneField(
    "Phone",
    [],
    [
      "phone",
      "phone number",
      "telephone",
      "primary phone",
      "main phone",
      "patient phone",
      "client phone",
      "customer phone",
    ],
  ),
  mobilePhone: createPhoneField("Mobile phone", LABEL_WORDS.mobile, [
    "mobile",
    "cell",
    "text reminder number",
  ]),
  homePhone: createPhoneField("Home phone", LABEL_WORDS.home, []),
  workPhone: createPhoneField(
    "Work phone",
    ["work", "wk"],
    ["business phone", "office phone", "phone biz"],
  ),
  otherPhone: createPhoneField(
    "Other phone",
    ["other"],
    ["alternate phone", "alt phone", "secondary phone", "phone 2"],
  ),
  phoneList: {
    label: "Several phone numbers",
    aliases: ["phone numbers", "phones"],
    parse: parsePhoneListCell,
    variantOf: "phone",
    isDetail: true,
  },
} satisfies ImportFields;

/** The row's distinct numbers. The first is the primary: the mobile number, or else another. */
export function listRowPhones(values: RowValues<typeof phoneImportFields>): LabeledPhone[] {
  const labelByPhone = new Map<string, PhoneLabel | null>();
  const listed = values.phoneList ?? [];
  for (const { phone, label } of [
    { phone: values.mobilePhone, label: "mobile" as const },
    ...listed.filter((each) => each.label === "mobile"),
    { phone: values.phone, label: null },
    { phone: values.homePhone, label: "home" as const },
    ...listed,
    { phone: values.workPhone, label: "work" as const },
    { phone: values.otherPhone, label: "other" as const },
  ])
    if (phone !== null) labelByPhone.set(phone, labelByPhone.get(phone) ?? label);
  return Array.from(labelByPhone, ([phone, label]) => ({ phone, label }));
}

export function getRowPhone(values: RowValues<typeof phoneImportFields>): string | null {
  return listRowPhones(values)[0]?.phone ?? null;
}

import { AccountNumber, type HoldKind } from "@/lib/features/billing";
import {
  contactImportFields,
  createCellParser,
  NAME_COLUMNS,
  parseBooleanCell,
  parseNameCell,
} from "../cells/common-fields";
import {
  CellParseError,
  type ImportField,
  type ImportFields,
  type RowValues,
} from "../cells/import-field";
import { parseAmountCell } from "../cells/parse-amount";
import { parseZipCell } from "../cells/parse-zip";
import { normalizeColumnName } from "../file/match-columns";
import { personImportFields } from "../people/person-fields";
import { chargeImportFields } from "./charge-fields";

/** Each alias is both a value of the `holds` column and the name of a boolean column. */
const HOLD_ALIASES = {
  dispute: ["dispute", "disputed", "in dispute"],
  hardship: ["hardship"],
  stop_contact: ["stop contact", "do not contact", "dnc", "stop", "cease and desist"],
  attorney: ["attorney", "has attorney", "has an attorney", "lawyer"],
  bankruptcy: ["bankruptcy", "bankrupt"],
} satisfies Partial<Record<HoldKind, string[]>>;

type ImportableHoldKind = keyof typeof HOLD_ALIASES;
const IMPORTABLE_HOLD_KINDS = Object.keys(HOLD_ALIASES) as ImportableHoldKind[];

function parseHoldsCell(text: string): ImportableHoldKind[] | CellParseError {
  if (parseBooleanCell(text) === false) return [];
  const holds = text
    .split(/[,;/+|]/)
    .map((word) =>
      IMPORTABLE_HOLD_KINDS.find((kind) =>
        HOLD_ALIASES[kind].map(normalizeColumnName).includes(normalizeColumnName(word)),
      ),
    );
  return holds.every((kind) => kind !== undefined)
    ? holds
    : new CellParseError("is not dispute, hardship, stop contact, attorney or bankruptcy");
}

function createHoldField(kind: ImportableHoldKind, label: string): ImportField<boolean> {
  return { label, aliases: HOLD_ALIASES[kind], parse: parseBooleanCell };
}

const validateAccountNumber = createCellParser(
  AccountNumber,
  "needs a letter or a digit, and at most 40 characters",
);

function parseAccountNumberCell(text: string): string | CellParseError {
  return /^\d[.,]\d+E\+\d+$/i.test(text)
    ? new CellParseError("was rounded by a spreadsheet. Export that column as text")
    : validateAccountNumber(text.normalize("NFKC").replace(/^(\d+)\.0$/, "$1"));
}

export const PATIENT_NUMBER_ALIASES = [
  ...["patient number", "patient id", "pat number", "patnum", "pubpid", "pid"],
  ...["chart number", "chart", "mrn"],
];

const addGuarantorPrefixes = (...aliases: string[]): string[] =>
  ["guarantor", "guar", "responsible party", "resp party", "account holder", "bill to"].flatMap(
    (prefix) => aliases.map((alias) => `${prefix} ${alias}`),
  );

export const accountImportFields = {
  accountNumber: {
    label: "Account number",
    aliases: [
      ...["account number", "acct number", "account id", "account", "acct"],
      ...["guarantor number", "guarantor id", "customer number", "customer id"],
      ...PATIENT_NUMBER_ALIASES,
      ...["client number", "client id", "number", "id"],
    ],
    parse: parseAccountNumberCell,
  },
  /** Matched by `resolveAccountLayout`, if the account number is the guarantor's. */
  patientNumber: { label: "Patient number", aliases: [], parse: parseAccountNumberCell },
  ...contactImportFields,
  guarantorName: {
    label: "Guarantor",
    aliases: addGuarantorPrefixes("name", ""),
    parse: parseNameCell,
  },
  guarantorFirstName: {
    label: "Guarantor's first name",
    aliases: addGuarantorPrefixes("first name", "fname"),
    parse: parseNameCell,
  },
  guarantorLastName: {
    label: "Guarantor's last name",
    aliases: addGuarantorPrefixes("last name", "lname"),
    parse: parseNameCell,
  },
  dateOfBirth: { ...personImportFields.dateOfBirth, isDetail: true },
  zip: {
    label: "ZIP code",
    aliases: ["zip", "zip code", "postal code", "postcode", "billing zip", "guarantor zip"],
    parse: parseZipCell,
    isDetail: true,
  },
  ...chargeImportFields,
  minimumMonthlyMinor: {
    label: "Minimum monthly payment",
    aliases: [
      "minimum monthly payment",
      "min monthly payment",
      "minimum payment",
      "min payment",
      "minimum monthly",
      "monthly minimum",
      "minimum",
    ],
    parse(text, formats) {
      const amount = parseAmountCell(text, formats);
      return typeof amount === "number" && amount < 0 ? new CellParseError("is negative") : amount;
    },
    type: "money",
  },
  callConsent: {
    label: "Consent to automated calls",
    aliases: ["call consent", "consent to calls", "consent to call", "consent to automated calls"],
    parse: parseBooleanCell,
  },
  holds: {
    label: "Holds",
    aliases: ["holds", "hold", "hold reason", "on hold"],
    parse: parseHoldsCell,
  },
  dispute: createHoldField("dispute", "In dispute"),
  hardship: createHoldField("hardship", "Hardship"),
  stop_contact: createHoldField("stop_contact", "Do not contact"),
  attorney: createHoldField("attorney", "Has an attorney"),
  bankruptcy: createHoldField("bankruptcy", "Bankruptcy"),
} satisfies ImportFields;

export const REQUIRED_ACCOUNT_FIELDS = [
  [...NAME_COLUMNS, "guarantorName", "guarantorLastName"],
  ["balanceMinor", "shareMinor", "bucket1"],
];

export function listRowHolds(values: RowValues<typeof accountImportFields>): ImportableHoldKind[] {
  return IMPORTABLE_HOLD_KINDS.filter(
    (kind) => values[kind] === true || values.holds?.includes(kind),
  );
}

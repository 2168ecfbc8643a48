import { isSameName, tokenizeName } from "@/lib/shared/text/match-name";
import { parseRowName } from "../cells/common-fields";
import type { ImportRow } from "../cells/import-field";
import { parseName, parseNameParts, type ParsedName } from "../cells/parse-name";
import { getRowPhone } from "../cells/phone-fields";
import { listRowHolds, type accountImportFields } from "./account-fields";
import type { FileAccount } from "./file-account";

export type AccountRow = ImportRow<typeof accountImportFields>;

export interface ParsedAccountRow {
  /** Equal for the rows of one account. */
  key: string;
  /** Without charges. */
  account: FileAccount;
  patientName: string | null;
  /** False if `account` has a dependent's name, because the guarantor is given only by number. */
  hasHolderName: boolean;
}

export function formatName({ firstName, lastName }: Omit<ParsedName, "suffix">): string {
  return `${firstName} ${lastName}`.trim();
}

/** 00042 and 42 can match one account. */
function stripLeadingZeros(number: string): string {
  return number.replace(/^0+/, "");
}

function parseGuarantorName({ values }: AccountRow): ParsedName | null {
  const { guarantorFirstName, guarantorLastName, guarantorName } = values;
  if (guarantorLastName !== null)
    return parseNameParts(guarantorFirstName ?? "", guarantorLastName);
  return guarantorName === null || /^self$/i.test(guarantorName) ? null : parseName(guarantorName);
}

/** The holder is the guarantor, or else the patient. Returns null if the row names neither. */
export function parseAccountRow(row: AccountRow): ParsedAccountRow | null {
  const { line, values } = row;
  const { accountNumber: number, patientNumber, email, zip, callConsent } = values;
  const [patient, guarantor] = [parseRowName(values), parseGuarantorName(row)];
  const holder = guarantor ?? patient;
  if (!holder) return null;
  const isDependent = guarantor
    ? patient !== null && !isSameName(formatName(patient), formatName(guarantor))
    : number !== null &&
      patientNumber !== null &&
      stripLeadingZeros(patientNumber) !== stripLeadingZeros(number);
  // Without a number, only the suffix distinguishes a parent from a child of the same name.
  const firstName =
    number === null ? `${holder.firstName} ${holder.suffix}`.trim() : holder.firstName;
  const account: FileAccount = {
    line,
    number,
    firstName,
    lastName: holder.lastName,
    email,
    phone: getRowPhone(values),
    zip,
    dateOfBirth: isDependent ? null : values.dateOfBirth,
    minimumMonthlyMinor: values.minimumMonthlyMinor,
    callConsent,
    holds: listRowHolds(values),
    charges: [],
  };
  return {
    key:
      number === null
        ? `name ${tokenizeName(formatName(account)).join("")}`
        : `#${stripLeadingZeros(number)}`,
    account,
    patientName: isDependent && patient ? formatName(patient) : null,
    hasHolderName: guarantor !== null || !isDependent,
  };
}

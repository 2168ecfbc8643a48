import { z } from "zod";
import { AccountNumber } from "@/lib/features/billing";
import { addAliasPrefixes, contactImportFields, createCellParser } from "../cells/common-fields";
import { parseZipCell } from "../cells/parse-zip";
import { CellParseError, type ImportFields } from "../cells/import-field";
import { parseDateCell } from "../cells/parse-date";

const parseTextCell = createCellParser(z.string().max(100), "is over 100 characters");

/** Rejects 0, which means none, and a number that a spreadsheet rounded, such as 1.23E+11. */
function parseChartNumberCell(text: string): string | CellParseError {
  return text.length > 40 || !/\d/.test(text) || /^0+$|^\d[.,]\d+E\+\d+$/i.test(text)
    ? new CellParseError("is not a chart number")
    : text;
}

/** The fields that identify a person, in a file of people or of appointments. */
export const personImportFields = {
  ...contactImportFields,
  chartNumber: {
    label: "Chart number",
    aliases: [
      // Open Dental's other exports and its Guarantor column use PatNum, not its optional ChartNumber.
      "patnum",
      ...addAliasPrefixes("chart number", "chart", "chart id"),
      "mrn",
      "medical record number",
      "patient number",
      "patient id",
      "pubpid",
      "pid",
      "client number",
      "client id",
      "customer number",
      "customer id",
      "square customer id",
    ],
    parse: parseChartNumberCell,
    isDetail: true,
  },
  dateOfBirth: {
    label: "Date of birth",
    aliases: addAliasPrefixes("date of birth", "dob", "birth date", "birthday", "born"),
    parse(text, formats) {
      const date = parseDateCell(text, formats, 0);
      if (typeof date === "string" && date <= "1900-01-01")
        return new CellParseError("is a placeholder for an unknown date");
      return typeof date === "string" && date > formats.today
        ? new CellParseError("is in the future")
        : date;
    },
    type: "date",
    isDetail: true,
  },
} satisfies ImportFields;

/** The fields of a file of people. A file of appointments omits the rest, because its "State" is a status. */
export const personRecordFields = {
  ...personImportFields,
  street: {
    label: "Street address",
    aliases: [
      "street address",
      "address",
      "street",
      "address 1",
      "address line 1",
      "street address 1",
      "street 1",
      "billing address",
      "billing street",
      "po address line 1",
    ],
    parse: parseTextCell,
    isDetail: true,
  },
  street2: {
    label: "Street address, line 2",
    aliases: [
      "address 2",
      "address line 2",
      "street address 2",
      "street 2",
      "street line 2",
      "po address line 2",
    ],
    parse: parseTextCell,
    isDetail: true,
  },
  city: {
    label: "City",
    aliases: ["city", "town", "billing city", "po city"],
    parse: parseTextCell,
    isDetail: true,
  },
  state: {
    label: "State",
    aliases: ["state", "st", "province", "state province", "billing state", "po region"],
    parse: parseTextCell,
    isDetail: true,
  },
  zip: {
    label: "ZIP code",
    aliases: [
      "zip",
      "zip code",
      "postal code",
      "postal",
      "postcode",
      "billing zip",
      "billing zip code",
      "po postal code",
    ],
    parse: parseZipCell,
    isDetail: true,
  },
  guarantor: {
    label: "Guarantor's name",
    aliases: [
      "guarantor name",
      "guarantor",
      "responsible party",
      "responsible party name",
      "head of household",
    ],
    parse: parseTextCell,
  },
  guarantorChartNumber: {
    label: "Guarantor's chart number",
    aliases: [
      "guarantor chart number",
      "guarantor chart",
      "guarantor id",
      "guarantor number",
      "guarantor patnum",
    ],
    parse: parseChartNumberCell,
    isDetail: true,
  },
  accountNumber: {
    label: "Guarantor's account number",
    aliases: ["guarantor account number", "guarantor account", "account number", "acct number"],
    parse: createCellParser(AccountNumber, "is not an account number"),
    isDetail: true,
  },
} satisfies ImportFields;

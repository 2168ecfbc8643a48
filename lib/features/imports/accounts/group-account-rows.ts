import { isSameName } from "@/lib/shared/text/match-name";
import { MISSING_NAME_MESSAGE } from "../cells/common-fields";
import { createFamilyBalanceTracker } from "./family-balances";
import { findColumns } from "./select-amount-columns";
import { addToRowGroup } from "../import-findings";
import type { RowError } from "../import-report";
import type { RunParams } from "../importer";
import { createChargeBuilder } from "./build-row-charges";
import type { FileAccount, FileCharge } from "./file-account";
import {
  CLOSED_STATUS,
  createInvoiceStatusMapper,
  createPayerMapper,
  INSURER_PAYER,
  NON_POSTING_TYPE_PATTERN,
} from "./invoice-values";
import {
  formatName,
  parseAccountRow,
  type AccountRow,
  type ParsedAccountRow,
} from "./parse-account-row";

export interface AccountGrouper {
  /** Returns the accounts that no later row can add to. */
  add(rows: AccountRow[]): { accounts: FileAccount[]; errors: RowError[] };
  /** Returns the remaining accounts. Call it after the last `add`. */
  finish(): FileAccount[];
}

/** A file with one of these has a row for each line item, and repeats the invoice's amount on each. */
const LINE_ITEM_ALIASES = ["line amount", "unit amount"];

export function createAccountGrouper(params: RunParams): AccountGrouper {
  const { findings, table, report } = params;
  const hasColumn = (...fields: string[]): boolean => fields.some((key) => key in report.columns);
  const hasInvoiceRows = hasColumn("invoiceNumber", "serviceDate");
  const hasPatientRows =
    hasColumn("patientNumber") ||
    (hasColumn("guarantorName", "guarantorLastName") && hasColumn("fullName", "lastName"));
  const hasLineItems = findColumns(table.header, LINE_ITEM_ALIASES).length > 0;
  const buildCharges = createChargeBuilder(params);
  const statusMapper = createInvoiceStatusMapper(params);
  const payerMapper = createPayerMapper(params);
  const familyBalances = createFamilyBalanceTracker(params);
  /** The first line of each account, patient or invoice that may appear only once. */
  const lineByKey = new Map<string, number>();
  /** Empty for a file with one row for each account. */
  const pendingByKey = new Map<string, ParsedAccountRow>();

  /** Returns the earlier line with `key`, or records `line` as its first. */
  function findEarlierLine(key: string, line: number): number | undefined {
    const firstLine = lineByKey.getOrInsert(key, line);
    return firstLine === line ? undefined : firstLine;
  }

  function isInvoiceRow({ values }: AccountRow): boolean {
    return hasInvoiceRows && (values.invoiceNumber ?? values.serviceDate) !== null;
  }

  /** Returns an error message if `row` repeats an earlier one. */
  function validateUniqueRow(row: AccountRow, parsed: ParsedAccountRow): string | undefined {
    const { line, values } = row;
    const { key, account, patientName } = parsed;
    const label = account.number === null ? formatName(account) : `Account ${account.number}`;
    if (isInvoiceRow(row)) {
      if (values.invoiceNumber === null) return undefined;
      const { invoiceNumber, serviceDate, dueDate, balanceMinor, description } = values;
      const invoice = [key, invoiceNumber, serviceDate, dueDate, balanceMinor, description];
      const earlierLine = findEarlierLine(JSON.stringify([...invoice, patientName]), line);
      return earlierLine ? `Invoice ${invoiceNumber} is also on line ${earlierLine}.` : undefined;
    }
    const earlierLine = findEarlierLine(patientName ? `${key}\n${patientName}` : key, line);
    return earlierLine ? `${label} is also on line ${earlierLine}.` : undefined;
  }

  function mergeRow(parsed: ParsedAccountRow, charges: FileCharge[]): string | undefined {
    const pending = pendingByKey.getOrInsert(parsed.key, parsed);
    const [account, next] = [pending.account, parsed.account];
    if (pending !== parsed) {
      const hasConflict = (["zip", "dateOfBirth"] as const).some(
        (field) => account[field] && next[field] && account[field] !== next[field],
      );
      if (account.number === null && !hasPatientRows && hasConflict)
        return `${formatName(next)} is also on line ${account.line}, with another ZIP code or date of birth. Add an account number column.`;
      if (parsed.hasHolderName && !pending.hasHolderName) {
        // The guarantor's own details replace a dependent's.
        pendingByKey.set(parsed.key, parsed);
        Object.assign(next, { line: account.line, charges: account.charges });
        mergeDetails(next, account);
      } else if (parsed.hasHolderName && !isSameName(formatName(account), formatName(next))) {
        addToRowGroup(findings.flagged, "other_name", next.line, formatName(next));
        for (const charge of charges) charge.patientName ??= formatName(next);
        mergeDetails(account, { ...next, dateOfBirth: null });
      } else mergeDetails(account, next);
    }
    account.charges.push(...charges);
    return undefined;
  }

  /** Returns why the invoice in `row` adds no charge, or null if it does. */
  function getSkipReason({ line, values }: AccountRow, key: string): string | null {
    const { invoiceStatus, invoiceNumber, transactionType } = values;
    if (invoiceStatus !== null && statusMapper.getTarget(invoiceStatus) === CLOSED_STATUS)
      return "closed_invoice";
    if (NON_POSTING_TYPE_PATTERN.test(transactionType ?? "")) return "closed_invoice";
    const isFurtherLineItem =
      hasLineItems && invoiceNumber !== null && findEarlierLine(`${key}\r${invoiceNumber}`, line);
    return isFurtherLineItem ? "invoice_line" : null;
  }

  /** Sets `insuranceMinor` on an invoice that is billed to an insurer. Returns an error message, if any. */
  function assignPayer(
    { values: { payer } }: AccountRow,
    { account }: ParsedAccountRow,
    charges: FileCharge[],
  ): string | undefined {
    if (payer === null || isSameName(payer, formatName(account))) return undefined;
    if (payerMapper.getTarget(payer) === INSURER_PAYER)
      for (const charge of charges) charge.insuranceMinor = Math.max(charge.amountMinor, 0);
    return payerMapper.countValue(payer);
  }

  /** Returns an error message, or adds `row` to `accounts` or to `pendingByKey`. */
  function addRow(row: AccountRow, accounts: FileAccount[]): string | undefined {
    const { invoiceStatus, invoiceNumber } = row.values;
    const parsed = parseAccountRow(row);
    if (!parsed) return MISSING_NAME_MESSAGE;
    const statusError = invoiceStatus === null ? undefined : statusMapper.countValue(invoiceStatus);
    if (statusError) return statusError;
    const skipReason = getSkipReason(row, parsed.key);
    if (skipReason) {
      addToRowGroup(findings.skipped, skipReason, row.line, invoiceNumber ?? "");
      // The account remains, because it is a statement that nothing is owed on this invoice.
      return mergeRow(parsed, []);
    }
    const duplicateError = validateUniqueRow(row, parsed);
    if (duplicateError) return duplicateError;
    const charges = buildCharges(row, parsed.patientName);
    if (!charges.ok) return charges.error.message;
    if (hasPatientRows && !isInvoiceRow(row)) {
      const isRepeat = familyBalances.addRow(parsed, charges.data);
      if (!isRepeat.ok) return isRepeat.error.message;
      if (isRepeat.data) return mergeRow(parsed, []);
    }
    const payerError = assignPayer(row, parsed, charges.data);
    if (payerError) return payerError;
    if (hasInvoiceRows || hasPatientRows)
      return mergeRow(
        parsed,
        charges.data.filter(({ amountMinor }) => amountMinor !== 0),
      );
    parsed.account.charges = charges.data;
    accounts.push(parsed.account);
    return undefined;
  }

  return {
    add(rows) {
      const accounts: FileAccount[] = [];
      const errors: RowError[] = [];
      for (const row of rows) {
        const message = addRow(row, accounts);
        if (message) errors.push({ row: row.line, message });
      }
      return { accounts, errors };
    },

    finish() {
      familyBalances.finish();
      const pending = [...pendingByKey.values()];
      for (const { account } of pending.filter(({ hasHolderName }) => !hasHolderName))
        addToRowGroup(findings.flagged, "guarantor_missing", account.line, formatName(account));
      return pending.map(({ account }) => account);
    },
  };
}

/** Fills the gaps of `account` from `other`. Any row's hold or refusal of consent applies. */
function mergeDetails(account: FileAccount, other: FileAccount): void {
  account.email ??= other.email;
  account.phone ??= other.phone;
  account.zip ??= other.zip;
  account.dateOfBirth ??= other.dateOfBirth;
  account.minimumMonthlyMinor ??= other.minimumMonthlyMinor;
  if (other.callConsent === false) account.callConsent = false;
  account.holds = [...new Set([...account.holds, ...other.holds])];
}

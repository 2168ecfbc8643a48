// The fields of a balances file that describe what is owed.
import type { ImportField, ImportFields } from "../cells/import-field";
import { parseAmountCell } from "../cells/parse-amount";
import { parseDateCell } from "../cells/parse-date";

const splitAliases = (text: string): string[] => text.split(/,\s+/);

/** Column names by what they state. `selectAmountColumns` chooses among them. */
export const AMOUNT_ALIASES = {
  open: splitAliases("open balance, open amount, amount open, open bal"),
  due: splitAliases(`balance due, amount due, amt due, due amount, invoice amount due, total due,
    outstanding balance, outstanding, amount outstanding, outstanding amount, total outstanding,
    amount owed, owed, total owed, balance owed, owing, amount owing, total owing, balance owing,
    remaining, remaining balance, balance remaining, amount remaining, unpaid, unpaid amount,
    unpaid balance`),
  balance:
    splitAliases(`balance, bal, current balance, account balance, acct balance, total balance,
    balance total, bal total, total bal, family balance, invoice balance, ending balance, total ar`),
  /** Used only if the file has no other balance. */
  estimated: splitAliases("est balance, estimated balance"),
  /** Amounts that can include what was already paid. */
  gross: splitAliases(`amount, total, total amount, invoice total, invoice amount, original amount,
    requested amount, charge, charges, total charges, billed, amount billed`),
  paid: splitAliases(`paid, amount paid, paid amount, invoice amount paid, total paid, payments,
    payment, total payments, collected, received, amount received, patient paid, pat paid,
    pt paid, patient payments`),
  insurancePaid: splitAliases("insurance paid, ins paid, insurance payments, ins payments"),
  writeOff: splitAliases("write off, write offs, written off"),
  adjustment: splitAliases("adjustments, adjustment, adjust, adjusted, adj, total adjustments"),
  share: ["patient", "pat", "pt", "guarantor", "guar", "customer", "client", "est patient"].flatMap(
    (party) =>
      splitAliases(
        "portion, share, responsibility, resp, balance, bal, due, owes, estimate, est",
      ).map((noun) => `${party} ${noun}`),
  ),
  insurance: ["insurance", "ins", "insurer"].flatMap((party) => [
    ...splitAliases(
      "estimate, est, portion, share, responsibility, pending, expected, balance, bal, due",
    ).map((noun) => `${party} ${noun}`),
    ...splitAliases("estimated, est, expected, pending").map(
      (adjective) => `${adjective} ${party}`,
    ),
  ]),
};

/** The aliases of each field that is subtracted from an amount billed. */
export const DEDUCTION_ALIASES = {
  paidMinor: AMOUNT_ALIASES.paid,
  insurancePaidMinor: AMOUNT_ALIASES.insurancePaid,
  writeOffMinor: AMOUNT_ALIASES.writeOff,
  adjustmentMinor: AMOUNT_ALIASES.adjustment,
};

export const BUCKET_FIELDS = ([1, 2, 3, 4, 5, 6, 7, 8, 9] as const).map(
  (number) => `bucket${number}` as const,
);

function createAmountField(label: string, aliases: string[] = []): ImportField<number> {
  return { label, aliases, parse: parseAmountCell, type: "money" };
}

function createTextField(label: string, aliases: string, maxLength: number): ImportField<string> {
  return {
    label,
    aliases: splitAliases(aliases),
    parse: (text) => text.slice(0, maxLength).toWellFormed(),
  };
}

/** These aliases only locate the header line. `parseBucketName` matches the columns. */
const BUCKET_ALIASES = splitAliases(
  "current, 0-30, 1-30, 31-60, 61-90, over 90, 91 and over, older",
);

const bucketFields = Object.fromEntries(
  BUCKET_FIELDS.map((field, index) => [
    field,
    createAmountField(`Aging column ${index + 1}`, index === 0 ? BUCKET_ALIASES : []),
  ]),
) as Record<(typeof BUCKET_FIELDS)[number], ImportField<number>>;

export const chargeImportFields = {
  balanceMinor: createAmountField(
    "Balance",
    (["balance", "open", "due", "estimated", "gross"] as const).flatMap(
      (kind) => AMOUNT_ALIASES[kind],
    ),
  ),
  paidMinor: createAmountField("Paid, to subtract from the balance"),
  insurancePaidMinor: createAmountField("Paid by insurance, to subtract from the balance"),
  writeOffMinor: createAmountField("Written off, to subtract from the balance"),
  adjustmentMinor: createAmountField("Adjustments, to apply to the balance"),
  shareMinor: createAmountField("Customer's share", AMOUNT_ALIASES.share),
  insuranceMinor: createAmountField("Expected from insurance", AMOUNT_ALIASES.insurance),
  invoiceNumber: createTextField(
    "Invoice number",
    "invoice number, invoice, inv number, inv, invoice id, document number, doc number, bill number, transaction number",
    60,
  ),
  serviceDate: {
    label: "Service or invoice date",
    aliases: splitAliases(`service date, date of service, dos, svc date, procedure date, visit date,
      invoice date, inv date, issue date, date issued, transaction date, txn date, charge date`),
    parse: parseDateCell,
    type: "date",
  },
  dueDate: {
    label: "Due date",
    aliases: ["due date", "date due", "payment due date", "due on", "due"],
    parse: parseDateCell,
    type: "date",
  },
  invoiceStatus: createTextField("Invoice status", "invoice status, payment status, status", 200),
  payer: createTextField("Payer", "payer, payor, payer name, billed to", 200),
  transactionType: createTextField("Transaction type", "transaction type, txn type, type", 60),
  description: createTextField(
    "Description",
    "description, invoice title, item, service, procedure",
    200,
  ),
  ...bucketFields,
} satisfies ImportFields;

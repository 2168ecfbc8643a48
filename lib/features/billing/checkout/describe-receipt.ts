// The text of a receipt, which its page and its email share.
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { formatShortDate } from "@/lib/shared/time/format-time";
import { formatClaimCode } from "../accounts/account-identifiers";
import { formatHolderName } from "../accounts/account-snapshot";
import { PAYMENT_METHOD_LABELS } from "../ledger/entry-types";
import type { ChargeAllocation } from "../state/allocation";
import type { CounterEntry } from "./appointment-entries";
import type { Receipt } from "./load-receipt";

interface ReceiptRow {
  label: string;
  detail?: string;
  amount: string;
}

interface ReceiptSection {
  title: string;
  rows: ReceiptRow[];
  total?: ReceiptRow;
}

export interface ReceiptText {
  title: string;
  /** Which entries are voided. */
  warnings: string[];
  facts: [label: string, value: string][];
  sections: ReceiptSection[];
  closing: string;
}

function toRow({ currency }: Receipt, label: string, minor: number, detail?: string): ReceiptRow {
  return { label, detail, amount: formatMoney(minor, currency) };
}

/** Omits the rows whose amount is 0. */
function toOptionalRows(receipt: Receipt, amounts: [string, number][]): ReceiptRow[] {
  return amounts.flatMap(([label, minor]) => (minor === 0 ? [] : toRow(receipt, label, minor)));
}

function describeVoid({ correction }: CounterEntry): string | undefined {
  return correction ? `Voided ${formatShortDate(correction.effectiveDate)}` : undefined;
}

function describePayments(receipt: Receipt): ReceiptSection {
  const { payments } = receipt;
  const rows = payments.map((payment) => {
    const { method, description, amountMinor, paymentPlanId } = payment;
    const methodLabel = method ? PAYMENT_METHOD_LABELS[method] : "";
    const details = [
      !description.startsWith(methodLabel) && methodLabel,
      paymentPlanId && "Toward the payment plan",
      describeVoid(payment),
    ];
    return toRow(receipt, description, -amountMinor, details.filter(Boolean).join(" · "));
  });
  const paidMinor = Math.abs(sumAmounts(payments.filter(({ correction }) => !correction)));
  return { title: "Payment", rows, total: toRow(receipt, "Total paid", paidMinor) };
}

function describeRemainder(
  { currency, hidesPaymentPrompts }: Receipt,
  { amountsDue, planMinor, disputedMinor }: ChargeAllocation,
): string {
  const parts = [
    ...amountsDue.map(({ dueDate, amountMinor }) => ({
      amountMinor,
      text: dueDate ? `due ${formatShortDate(dueDate)}` : "with no due date",
    })),
    { amountMinor: planMinor, text: "on the payment plan" },
    { amountMinor: disputedMinor, text: "disputed" },
  ].filter(({ amountMinor }) => amountMinor > 0 && !hidesPaymentPrompts);
  return parts
    .map(({ amountMinor, text }) => `${formatMoney(amountMinor, currency)} ${text}`)
    .join(", ");
}

function describeCharge(
  receipt: Receipt,
  { entry, allocation }: Receipt["charges"][number],
): ReceiptSection {
  const title = `${entry.description}, ${formatShortDate(entry.effectiveDate)}`;
  const chargeRow = toRow(receipt, "Charge", entry.amountMinor, describeVoid(entry));
  if (!allocation) return { title, rows: [chargeRow] };
  const deductions = toOptionalRows(receipt, [
    ["Expected from insurance", -allocation.insurancePendingMinor],
    ["Paid by insurance", -allocation.insurancePaidMinor],
    ["Credits", -allocation.adjustedMinor],
    ["Paid so far", -allocation.paidMinor],
  ]);
  const detail = describeRemainder(receipt, allocation);
  const total = toRow(receipt, "Left to pay", allocation.openMinor, detail);
  return { title, rows: [chargeRow, ...deductions], total };
}

/** Empty if the charges above already explain the whole account. */
function describeAccount(receipt: Receipt): ReceiptSection[] {
  const { state, charges, hidesPaymentPrompts } = receipt;
  if (!state || hidesPaymentPrompts) return [];
  const { payableMinor, overdueMinor, creditMinor, disputedMinor, nextAmountDue } = state;
  const listedMinor = charges.reduce((sum, each) => sum + (each.allocation?.openMinor ?? 0), 0);
  const isExplained = listedMinor === payableMinor + disputedMinor && creditMinor === 0;
  if (charges.length > 0 && isExplained) return [];
  const rows = toOptionalRows(receipt, [
    ["Overdue", overdueMinor],
    [
      `Due ${nextAmountDue?.dueDate ? formatShortDate(nextAmountDue.dueDate) : ""}`,
      nextAmountDue?.amountMinor ?? 0,
    ],
    ["Due later", state.outsidePlanMinor - overdueMinor - (nextAmountDue?.amountMinor ?? 0)],
    ["Left on the payment plan", state.plan?.remainingMinor ?? 0],
    ["Disputed, and not in the total", disputedMinor],
    ["Credit", creditMinor],
  ]);
  return [{ title: "Whole account", rows, total: toRow(receipt, "Total to pay", payableMinor) }];
}

function listWarnings({ payments, charges, currency }: Receipt): string[] {
  const entries = [...payments, ...charges.map(({ entry }) => entry)];
  return entries.flatMap(({ type, amountMinor, correction }) =>
    correction
      ? `The ${type} of ${formatMoney(Math.abs(amountMinor), currency)} was voided on ${formatShortDate(correction.effectiveDate)}.`
      : [],
  );
}

function describeClosing(receipt: Receipt, billingUrl: string): string {
  const { today, state, account, charges, hidesPaymentPrompts } = receipt;
  return [
    `Balances are as of ${formatShortDate(today)}.`,
    hidesPaymentPrompts
      ? "This receipt is for your records, and is not a request to pay."
      : charges.some(({ allocation }) => allocation?.insurancePendingMinor) &&
        "If insurance pays less than expected, the rest is billed with a new due date.",
    state &&
      `To see your bill, sign in at ${billingUrl} and enter the statement code ${formatClaimCode(account.claimCode)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeReceipt(receipt: Receipt, billingUrl: string): ReceiptText {
  const { account, appointment, payments, charges, staffName } = receipt;
  const ownEntries = payments.length > 0 ? payments : charges.map(({ entry }) => entry);
  const facts: [string, string | null][] = [
    ["Date", formatShortDate(receipt.date)],
    ["For", appointment?.personName ?? null],
    [
      "Visit",
      appointment &&
        `${appointment.serviceName} with ${appointment.providerName}, ${formatShortDate(appointment.date)} (${appointment.reference})`,
    ],
    ["Account", formatHolderName(account) + (receipt.state ? `, ${account.number}` : "")],
    [payments.length > 0 ? "Taken by" : "Checked out by", staffName],
  ];
  return {
    title: ownEntries.every(({ correction }) => correction) ? "Voided receipt" : "Receipt",
    warnings: listWarnings(receipt),
    facts: facts.filter((fact): fact is [string, string] => fact[1] !== null),
    sections: [
      describePayments(receipt),
      ...charges.map((charge) => describeCharge(receipt, charge)),
      ...describeAccount(receipt),
    ],
    closing: describeClosing(receipt, billingUrl),
  };
}

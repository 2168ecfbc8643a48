import { formatMoney } from "@/lib/shared/money/money";
import { toSuccess } from "@/lib/shared/result";
import { addDays } from "@/lib/shared/time/calendar-date";
import type { ImportRow } from "../cells/import-field";
import { findColumns } from "./select-amount-columns";
import { addQuestion, addToRowGroup } from "../import-findings";
import { toRowFailure, type RowResult } from "../import-report";
import type { RunParams } from "../importer";
import { buildAgingSchedule, calculateBucketDates } from "./aging-buckets";
import { AMOUNT_ALIASES, BUCKET_FIELDS, type chargeImportFields } from "./charge-fields";
import type { FileCharge } from "./file-account";

type ChargeRow = ImportRow<typeof chargeImportFields>;

const BALANCE_DESCRIPTION = "Balance brought forward";
const CREDIT_TYPE_PATTERN = /credit|payment/i;

/** Returns a function that converts a row's amounts to its charges, oldest first. */
export function createChargeBuilder({
  asOf,
  business: { dueDays, currency },
  findings,
  options,
  table,
  report,
}: RunParams): (row: ChargeRow, patientName: string | null) => RowResult<FileCharge[]> {
  const { columns } = report;
  const formatAmount = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const bucketFields = BUCKET_FIELDS.filter((field) => field in columns);
  const names = bucketFields.map((field) => table.header[(columns[field] ?? 0) - 1] ?? "");
  const { basis, minDays } = buildAgingSchedule(names, table.titleLines, asOf);
  const buckets = bucketFields
    .map((field, index) => ({
      field,
      dates: calculateBucketDates(basis, minDays[index] ?? null, { asOf, dueDays }),
    }))
    .sort((left, right) => left.dates.dueDate.localeCompare(right.dates.dueDate));
  if (buckets.length > 0)
    addToRowGroup(findings.flagged, `aged_from_${basis}`, table.headerLine, names.join(", "));
  // A balance that is only the customer's share has an estimate of 0.
  const shareColumns = findColumns(table.header, [...AMOUNT_ALIASES.share, "patient"]);
  const hasEstimates =
    ["insuranceMinor", "shareMinor", "payer"].some((field) => field in columns) ||
    shareColumns.some((number) => number === columns.balanceMinor);

  /** The amount to subtract from an amount billed. Reports print payments with either sign. */
  function sumDeductions({ line, values }: ChargeRow): number {
    const { paidMinor, insurancePaidMinor, writeOffMinor, adjustmentMinor } = values;
    let totalMinor = 0;
    for (const amountMinor of [paidMinor, insurancePaidMinor, writeOffMinor]) {
      if (!amountMinor) continue;
      // On a credit note, the amount and its applied part are both negative.
      const isCredit = (values.balanceMinor ?? 0) < 0;
      if (amountMinor < 0 && !isCredit)
        addToRowGroup(findings.flagged, "negative_payment", line, formatAmount(amountMinor));
      totalMinor += isCredit ? amountMinor : Math.abs(amountMinor);
    }
    if (!adjustmentMinor) return totalMinor;
    if (options.adjustments === undefined) {
      const isPositive = adjustmentMinor > 0;
      addQuestion(findings, {
        option: "adjustments",
        message: `Line ${line} has an adjustment of ${formatAmount(adjustmentMinor)}. Does it lower or raise what is owed?`,
        input: "one",
        choices: [
          { value: isPositive ? "subtract" : "add", label: "It lowers what is owed" },
          { value: isPositive ? "add" : "subtract", label: "It raises what is owed" },
        ],
      });
    }
    return totalMinor + (options.adjustments === "add" ? -adjustmentMinor : adjustmentMinor);
  }

  /** The open amount, including the insurer's part. */
  function calculateTotal(row: ChargeRow): RowResult<number> {
    const { values } = row;
    const { balanceMinor, shareMinor, insuranceMinor } = values;
    const bucketsMinor = buckets.reduce((sum, { field }) => sum + (values[field] ?? 0), 0);
    const hasBuckets = buckets.some(({ field }) => values[field] !== null);
    if (balanceMinor !== null) {
      const totalMinor = balanceMinor - sumDeductions(row);
      const { serviceDate, dueDate } = values;
      const isChecked = hasBuckets || (buckets.length > 0 && (serviceDate ?? dueDate) === null);
      // Some reports age only the customer's share.
      if (!isChecked || bucketsMinor === totalMinor || bucketsMinor === shareMinor)
        return toSuccess(totalMinor);
      return toRowFailure(
        `The aging columns add up to ${formatAmount(bucketsMinor)}, but the balance is ${formatAmount(totalMinor)}.`,
      );
    }
    if (hasBuckets) return toSuccess(bucketsMinor);
    if (
      "balanceMinor" in columns ||
      (buckets.length === 0 && (shareMinor ?? insuranceMinor) === null)
    )
      return toRowFailure("Balance is empty.");
    return toSuccess((shareMinor ?? 0) + (insuranceMinor ?? 0));
  }

  /** The customer's share takes precedence, because it can also exclude an expected write-off. */
  function calculateInsurance({ line, values }: ChargeRow, totalMinor: number): RowResult<number> {
    const { shareMinor, insuranceMinor } = values;
    if (totalMinor <= 0) return toSuccess(0);
    if (shareMinor === null && "shareMinor" in columns && !("insuranceMinor" in columns))
      return toRowFailure("The customer's share is empty.");
    if (shareMinor !== null && shareMinor > totalMinor)
      return toRowFailure(
        `The customer's share, ${formatAmount(shareMinor)}, is more than the balance, ${formatAmount(totalMinor)}.`,
      );
    const expectedMinor = shareMinor === null ? (insuranceMinor ?? 0) : totalMinor - shareMinor;
    if (insuranceMinor !== null && insuranceMinor !== expectedMinor)
      addToRowGroup(findings.flagged, "estimate_differs", line, formatAmount(insuranceMinor));
    return toSuccess(Math.min(Math.max(expectedMinor, 0), totalMinor));
  }

  function listCharges(
    row: ChargeRow,
    totalMinor: number,
    patientName: string | null,
  ): FileCharge[] {
    const { invoiceNumber: reference, serviceDate, dueDate, description } = row.values;
    const charge: FileCharge = {
      reference,
      description: description ?? (reference ? `Invoice ${reference}` : BALANCE_DESCRIPTION),
      serviceDate: serviceDate ?? asOf,
      dueDate: totalMinor < 0 ? null : (dueDate ?? (serviceDate && addDays(serviceDate, dueDays))),
      amountMinor: totalMinor,
      insuranceMinor: 0,
      isEstimateUnknown: !hasEstimates,
      patientName,
    };
    if ((serviceDate ?? dueDate) !== null || buckets.length === 0) return [charge];
    const charges: FileCharge[] = [];
    let remainderMinor = totalMinor;
    for (const { field, dates } of buckets) {
      const amountMinor = row.values[field] ?? 0;
      remainderMinor -= amountMinor;
      if (amountMinor > 0) charges.push({ ...charge, ...dates, amountMinor, isBucket: true });
      if (amountMinor < 0) charges.push({ ...charge, serviceDate: dates.serviceDate, amountMinor });
    }
    // The part that the buckets omit is the insurer's. It is first, so the estimate goes to it.
    return remainderMinor === 0
      ? charges
      : [{ ...charge, amountMinor: remainderMinor }, ...charges];
  }

  return (row, patientName) => {
    const total = calculateTotal(row);
    if (!total.ok) return total;
    // `parseRows` sums only a balance column.
    if (!("balanceMinor" in columns)) report.totalMinor += total.data;
    const type = row.values.transactionType ?? "";
    const isUnsignedCredit = total.data > 0 && CREDIT_TYPE_PATTERN.test(type);
    if (isUnsignedCredit) addToRowGroup(findings.flagged, "unsigned_credit", row.line, type);
    const totalMinor = isUnsignedCredit ? -total.data : total.data;
    const insurance = calculateInsurance(row, totalMinor);
    if (!insurance.ok) return insurance;

    // The estimate covers the oldest charges first, so the customer's share is never overdue too early.
    const charges = listCharges(row, totalMinor, patientName);
    let unassignedMinor = insurance.data;
    for (const charge of charges) {
      charge.insuranceMinor = Math.min(unassignedMinor, Math.max(charge.amountMinor, 0));
      unassignedMinor -= charge.insuranceMinor;
    }
    if (charges.some((each) => each.dueDate === null && each.amountMinor > each.insuranceMinor))
      addToRowGroup(findings.flagged, "no_due_date", row.line);
    return toSuccess(charges);
  };
}

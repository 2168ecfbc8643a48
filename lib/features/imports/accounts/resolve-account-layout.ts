import type { ImportTable } from "../file/open-table";
import type { SheetLine } from "../file/sheet";
import type { LayoutInput, ResolvedLayout } from "../importer";
import { accountImportFields, PATIENT_NUMBER_ALIASES } from "./account-fields";
import { flattenGroupedRows, getHeadingText } from "./flatten-grouped-rows";
import { findColumns, resolveColumnChoice, selectAmountColumns } from "./select-amount-columns";

type AccountField = keyof typeof accountImportFields;

const AMOUNT_PATTERN = /^[-($]*[\d,]+\.\d\d?\)?$|^\$[\d,]+$/;

async function readFirstRows(table: ImportTable): Promise<SheetLine[]> {
  for await (const batch of table.batches()) {
    const rows = batch.filter(({ cells }) => cells?.some((cell) => cell.trim()));
    if (rows.length > 0) return rows;
  }
  return [];
}

/** Selects the columns whose meaning depends on the other columns, and flattens a grouped report. */
export async function resolveAccountLayout({
  table,
  options,
  findings,
  isUpload,
}: LayoutInput): Promise<ResolvedLayout> {
  const { header } = table;
  const findColumn = (...aliases: string[]): number | undefined => findColumns(header, aliases)[0];
  function findFieldColumn(field: AccountField): number | undefined {
    const override = options.columns[field];
    if (override === undefined) return findColumn(...accountImportFields[field].aliases);
    return resolveColumnChoice(header, override);
  }
  const firstRows = await readFirstRows(table);
  const selected: Partial<Record<AccountField, number | null>> = {};

  // In a list of transactions, "Num" is the invoice number and "Date" is its date.
  const [bareNumber, bareDate] = [findColumn("number"), findColumn("date")];
  const typeColumn = findFieldColumn("transactionType");
  const hasTransactionTypes =
    typeColumn !== undefined &&
    firstRows.some(({ cells }) => /invoice|payment|charge/i.test(cells?.[typeColumn - 1] ?? ""));
  const hasDate = (findFieldColumn("serviceDate") ?? bareDate) !== undefined;
  const isBareNumberInvoice =
    bareNumber !== undefined &&
    hasDate &&
    (hasTransactionTypes || findFieldColumn("zip") === undefined);
  const invoiceColumn =
    findFieldColumn("invoiceNumber") ?? (isBareNumberInvoice ? bareNumber : undefined);
  const hasInvoices =
    invoiceColumn !== undefined ||
    findFieldColumn("serviceDate") !== undefined ||
    (hasTransactionTypes && hasDate);
  if (hasInvoices) {
    selected.invoiceNumber = invoiceColumn ?? null;
    if (findFieldColumn("serviceDate") === undefined) selected.serviceDate = bareDate ?? null;
    // "ID" and "Number" identify the row, and "Account" can be a ledger account or a name.
    const accountColumn = findFieldColumn("accountNumber");
    const isRowId = accountColumn === findColumn("id") || accountColumn === invoiceColumn;
    if (isRowId) selected.accountNumber = null;
  } else Object.assign(selected, { invoiceStatus: null, transactionType: null, description: null });

  // A guarantor column holds either a name or the number of the guarantor's own row.
  const guarantorColumn = findFieldColumn("guarantorName");
  const guarantorCells = firstRows.map(({ cells }) => cells?.[(guarantorColumn ?? 0) - 1]?.trim());
  const isGuarantorNumeric =
    guarantorCells.some(Boolean) && guarantorCells.every((text) => !text || /^\d+$/.test(text));
  if (isGuarantorNumeric) selected.guarantorName = null;
  const patientNumberColumn = findColumn(...PATIENT_NUMBER_ALIASES);
  const accountColumn = findFieldColumn("accountNumber");
  if (isGuarantorNumeric && (accountColumn ?? patientNumberColumn) === patientNumberColumn)
    selected.accountNumber = guarantorColumn;
  const hasGuarantorNumber =
    isGuarantorNumeric || findColumn("guarantor number", "guarantor id") !== undefined;
  selected.patientNumber =
    hasGuarantorNumber && patientNumberColumn !== (selected.accountNumber ?? accountColumn)
      ? (patientNumberColumn ?? null)
      : null;

  // "Patient" and "Insurance" hold either names or amounts, as in "Total, -Ins Est, =Patient".
  const amountNames = [...header];
  for (const number of findColumns(header, ["patient", "insurance"])) {
    const name = header[number - 1] ?? "";
    const texts = firstRows
      .flatMap(({ cells }) => cells?.[number - 1]?.trim() ?? [])
      .filter(Boolean);
    const hasAmounts = texts.some((text) => AMOUNT_PATTERN.test(text));
    if (!hasAmounts && !name.startsWith("=")) continue;
    amountNames[number - 1] = `${name} portion`;
    if (findFieldColumn("fullName") === number) selected.fullName = null;
  }
  const amounts = selectAmountColumns(
    { header: amountNames, overrides: options.columns, isUpload, hasTransactionTypes },
    findings,
  );
  const hasBuckets = amounts.bucket1 !== null;
  // Elsewhere "Payer" only names the patient's insurer.
  if (!hasInvoices || (amounts.shareMinor ?? amounts.insuranceMinor) !== null)
    selected.payer = null;

  let nameColumn = findFieldColumn("fullName");
  const hasNames = (["fullName", "lastName", "guarantorName", "guarantorLastName"] as const).some(
    (field) => findFieldColumn(field) !== undefined && selected[field] !== null,
  );
  const startsWithHeading = firstRows[0] !== undefined && getHeadingText(firstRows[0]) !== null;
  if (!hasNames) {
    // An aging summary leaves the name column unnamed.
    const unnamedIndex = header.findIndex(
      (name, index) => name === "" && firstRows.some(({ cells }) => cells?.[index]?.trim()),
    );
    if (hasInvoices && startsWithHeading) nameColumn = header.length + 1;
    else if ((hasBuckets || unnamedIndex === 0) && unnamedIndex >= 0) nameColumn = unnamedIndex + 1;
    else nameColumn = findColumn("account name", "debtor");
    if (nameColumn !== undefined) selected.fullName = nameColumn;
  }

  const flattenOptions = { appendsNames: nameColumn === header.length + 1 };
  // A column that the owner chose for one field is not selected for another.
  const chosenColumns = Object.values(options.columns).map((choice) =>
    resolveColumnChoice(header, choice),
  );
  const columns = Object.entries({ ...selected, ...amounts }).map(
    ([field, number]) =>
      [field, number && !chosenColumns.includes(number) ? String(number) : "none"] as const,
  );
  return {
    table: hasInvoices || hasBuckets ? flattenGroupedRows(table, flattenOptions, findings) : table,
    columns: Object.fromEntries(columns),
  };
}

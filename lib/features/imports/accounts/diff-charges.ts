// Converts a file's charges, and a change in balance, into ledger entries and charge updates.
import { randomUUIDv7 } from "node:crypto";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { DAY_MS } from "@/lib/shared/time/units";
import type { FileCharge } from "./file-account";
import type { Baseline, BaselineItem, ImportedCharge, StoredAccount } from "./stored-account";

const BALANCE_ADJUSTMENT_DESCRIPTION = "Balance updated from our records";

/** A charge, or a credit if `amountMinor` is negative. A credit is applied to `chargeIds` first. */
export interface PlannedEntry extends FileCharge {
  id: string;
  chargeIds: string[];
}

export interface ChargeDiff {
  entries: PlannedEntry[];
  updates: Pick<ImportedCharge, "id" | "dueDate" | "insuranceMinor">[];
  baseline: Baseline;
}

export interface FileDates {
  asOf: string;
  /** For an undated increase on an account whose imported charges have due dates. */
  defaultDueDate: string;
}

export function sumInsurance(charges: { insuranceMinor: number }[]): number {
  return charges.reduce((total, { insuranceMinor }) => total + insuranceMinor, 0);
}

/** An entry after `asOf` would be outside the balance that the next file is compared with. */
function toEntry(charge: FileCharge, asOf: string, chargeIds: string[] = []): PlannedEntry {
  const serviceDate = charge.serviceDate < asOf ? charge.serviceDate : asOf;
  return { ...charge, serviceDate, id: randomUUIDv7(), chargeIds };
}

function toAdjustment(amountMinor: number, asOf: string, chargeIds: string[] = []): PlannedEntry {
  const charge = { reference: null, dueDate: null, insuranceMinor: 0, patientName: null };
  const description = BALANCE_ADJUSTMENT_DESCRIPTION;
  return toEntry({ ...charge, description, serviceDate: asOf, amountMinor }, asOf, chargeIds);
}

/** One item for each `reference`, and one for each charge without one. */
export function toBaselineItems(
  charges: FileCharge[],
  entries: PlannedEntry[] = [],
): BaselineItem[] {
  const items = new Map<string | number, BaselineItem>();
  for (const [index, charge] of charges.entries()) {
    const { reference, serviceDate, dueDate } = charge;
    const empty = { reference, serviceDate, dueDate, amountMinor: 0, insuranceMinor: 0 };
    const item = items.getOrInsert(reference ?? index, { ...empty, chargeIds: [] });
    item.amountMinor += charge.amountMinor;
    item.insuranceMinor += charge.insuranceMinor;
  }
  for (const { id, reference, amountMinor } of entries)
    if (reference !== null && amountMinor > 0) items.get(reference)?.chargeIds.push(id);
  return [...items.values()];
}

export function indexInvoices(items: BaselineItem[]): Map<string, BaselineItem> {
  return new Map(
    items.flatMap((item) => (item.reference === null ? [] : [[item.reference, item]])),
  );
}

/** One entry for each non-zero charge of a new account. */
export function buildOpeningDiff(charges: FileCharge[], asOf: string): ChargeDiff {
  const entries = charges
    .filter(({ amountMinor }) => amountMinor !== 0)
    .map((charge) => toEntry(charge, asOf));
  return { entries, updates: [], baseline: { asOf, items: toBaselineItems(charges, entries) } };
}

/** True if the file gives one amount with no invoice number, service date or aging bucket. */
function isWholeBalance([charge, ...others]: FileCharge[], asOf: string): boolean {
  return (
    others.length === 0 &&
    charge?.reference === null &&
    charge.serviceDate === asOf &&
    !charge.isBucket
  );
}

/**
 * A lower bound on what was charged between `previous` and `current`. Amounts only get older, so
 * whatever `current` has above `previous`, up to any age, is new.
 */
function calculateNewlyAgedMinor(previous: Baseline, current: Baseline): number {
  const listAges = ({ asOf, items }: Baseline, sign: number): [number, number][] =>
    items
      .filter(({ amountMinor }) => amountMinor > 0)
      .map((item) => [
        (Date.parse(asOf) - Date.parse(item.serviceDate)) / DAY_MS,
        sign * item.amountMinor,
      ]);
  const ages = [...listAges(previous, -1), ...listAges(current, 1)];
  let [totalMinor, maxMinor] = [0, 0];
  for (const [, amountMinor] of ages.sort(([left], [right]) => left - right))
    maxMinor = Math.max(maxMinor, (totalMinor += amountMinor));
  return maxMinor;
}

/** Charges that total `increaseMinor`, with the dates of the newest of `charges`. */
function buildIncrease(charges: FileCharge[], increaseMinor: number, asOf: string): PlannedEntry[] {
  const entries: PlannedEntry[] = [];
  const newestFirst = charges.toSorted((a, b) => b.serviceDate.localeCompare(a.serviceDate));
  let remainingMinor = increaseMinor;
  for (const {
    amountMinor: openMinor,
    reference,
    serviceDate,
    dueDate,
    patientName,
  } of newestFirst) {
    const amountMinor = Math.min(openMinor, remainingMinor);
    if (amountMinor <= 0) continue;
    remainingMinor -= amountMinor;
    const terms = { reference, serviceDate, dueDate, patientName };
    entries.push(toEntry({ ...toAdjustment(amountMinor, asOf), ...terms }, asOf));
  }
  if (remainingMinor <= 0) return entries;
  const dueDate = newestFirst[0]?.dueDate ?? null;
  return [...entries, { ...toAdjustment(remainingMinor, asOf), dueDate }];
}

type EditableCharge = Omit<ImportedCharge, "settledMinor"> & { settledMinor?: number };

/** Makes the pending estimate of `charges` total `targetMinor`. It lowers the oldest and raises the newest. */
function distributeEstimate(charges: EditableCharge[], targetMinor: number): void {
  const getPendingMinor = ({ insuranceMinor, settledMinor = 0 }: EditableCharge): number =>
    Math.max(insuranceMinor - settledMinor, 0);
  let remainingMinor = charges.reduce((rest, each) => rest - getPendingMinor(each), targetMinor);
  for (const charge of remainingMinor > 0 ? charges.toReversed() : charges) {
    const capacityMinor = charge.amountMinor - charge.insuranceMinor;
    const changeMinor = Math.max(-getPendingMinor(charge), Math.min(remainingMinor, capacityMinor));
    charge.insuranceMinor += changeMinor;
    remainingMinor -= changeMinor;
  }
}

/** Copies the estimates of `previousItems` to `items`, except those of settled invoices. */
function copyEstimates(previousItems: BaselineItem[], items: BaselineItem[], asOf: string): void {
  const invoices = indexInvoices(items);
  let unassignedMinor = 0;
  for (const { reference, insuranceMinor } of previousItems) {
    const invoice = reference === null ? undefined : invoices.get(reference);
    if (!invoice) unassignedMinor += insuranceMinor;
    else if (invoice.amountMinor > 0) invoice.insuranceMinor = insuranceMinor;
  }
  if (unassignedMinor === 0 || sumAmounts(items) <= 0) return;
  items.push(...toBaselineItems([{ ...toAdjustment(0, asOf), insuranceMinor: unassignedMinor }]));
}

/** Copies each estimate and due date that the file changed to `charges`. Other local edits are kept. */
function updateChargeTerms(
  charges: EditableCharge[],
  previousItems: BaselineItem[],
  items: BaselineItem[],
): void {
  const previousInvoices = indexInvoices(previousItems);
  const unassigned = new Map(charges.map((charge) => [charge.id, charge]));
  const postedInvoices = indexInvoices(items.filter(({ chargeIds }) => chargeIds.length > 0));
  for (const [reference, { chargeIds, insuranceMinor, dueDate }] of postedInvoices) {
    const invoiceCharges = chargeIds.flatMap((id) => unassigned.get(id) ?? []);
    for (const id of chargeIds) unassigned.delete(id);
    const previous = previousInvoices.get(reference);
    if (insuranceMinor !== previous?.insuranceMinor)
      distributeEstimate(invoiceCharges, insuranceMinor);
    if (previous && dueDate !== null && dueDate !== previous.dueDate)
      for (const charge of invoiceCharges) charge.dueDate = dueDate;
  }
  const sumUnassigned = (source: BaselineItem[]): number =>
    sumInsurance(
      source.filter(({ reference }) => reference === null || !postedInvoices.has(reference)),
    );
  if (sumUnassigned(items) !== sumUnassigned(previousItems))
    distributeEstimate([...unassigned.values()], sumUnassigned(items));
}

/**
 * Returns entries that total `differenceMinor`. A new invoice is a charge, and a lower or absent one
 * is a credit on that invoice. Any other increase has the file's newest dates, and any other decrease
 * is applied to the oldest due first.
 */
export function diffCharges(
  account: Pick<StoredAccount, "history" | "charges" | "atDateMinor">,
  charges: FileCharge[],
  differenceMinor: number,
  { asOf, defaultDueDate }: FileDates,
): ChargeDiff {
  const previous = account.history?.baseline ?? { asOf, items: [] };
  const [previousInvoices, items] = [indexInvoices(previous.items), toBaselineItems(charges)];
  const invoices = indexInvoices(items);
  const isSummary = invoices.size === 0 && items.some(({ amountMinor }) => amountMinor !== 0);
  // A balance that was posted without invoices already includes those up to its date.
  const hasSummaryBalance = previousInvoices.size === 0 && account.atDateMinor !== 0;

  const entries: PlannedEntry[] = [];
  for (const [reference, lines] of Map.groupBy(charges, (charge) => charge.reference)) {
    if (reference === null) continue;
    const known = previousInvoices.get(reference);
    if (known) {
      entries.push(
        ...buildIncrease(lines, sumAmounts(lines) - Math.max(known.amountMinor, 0), asOf),
      );
    } else {
      const newLines = lines.filter(
        ({ serviceDate }) => !hasSummaryBalance || serviceDate > previous.asOf,
      );
      entries.push(...buildOpeningDiff(newLines, asOf).entries);
    }
  }
  const unreferenced = charges.filter(({ reference }) => reference === null);
  const isAged = isSummary && previousInvoices.size === 0 && !isWholeBalance(charges, asOf);
  const agedMinor =
    isAged && previous.items.length > 0 ? calculateNewlyAgedMinor(previous, { asOf, items }) : 0;
  const increaseMinor = Math.max(agedMinor, differenceMinor - sumAmounts(entries));
  entries.push(
    ...buildIncrease(unreferenced.length > 0 ? unreferenced : charges, increaseMinor, asOf),
  );

  const nextItems = toBaselineItems(charges, entries);
  const nextInvoices = indexInvoices(nextItems);
  let creditMinor = sumAmounts(entries) - differenceMinor;
  for (const [reference, known] of isSummary ? [] : previousInvoices) {
    const item = nextInvoices.get(reference);
    item?.chargeIds.unshift(...known.chargeIds);
    // A settled invoice stays in the baseline, so that a later file cannot post it as new.
    if (!item) nextItems.push({ ...known, amountMinor: 0, insuranceMinor: 0 });
    const paidMinor = Math.min(creditMinor, known.amountMinor - (item?.amountMinor ?? 0));
    if (paidMinor <= 0) continue;
    entries.push(toAdjustment(-paidMinor, asOf, known.chargeIds));
    creditMinor -= paidMinor;
  }
  if (creditMinor > 0) entries.push(toAdjustment(-creditMinor, asOf));

  if (charges.some(({ isEstimateUnknown }) => isEstimateUnknown))
    copyEstimates(previous.items, nextItems, asOf);
  const edited = account.charges.map((charge) => ({ ...charge }));
  const debits = entries.filter(({ amountMinor }) => amountMinor > 0);
  updateChargeTerms([...edited, ...debits], previous.items, nextItems);
  const accountDueDate = isWholeBalance(charges, asOf) ? charges[0]?.dueDate : null;
  if (accountDueDate) for (const charge of edited) charge.dueDate = accountDueDate;
  if (edited.some(({ dueDate }) => dueDate !== null))
    for (const entry of debits) entry.dueDate ??= defaultDueDate;

  const updates = edited.filter(({ dueDate, insuranceMinor }, index) => {
    const stored = account.charges[index];
    return dueDate !== stored?.dueDate || insuranceMinor !== stored.insuranceMinor;
  });
  return { entries, updates, baseline: { asOf, items: nextItems } };
}

// The as-of rule. Preview and publish both call `compareAccount`, so their results agree.
import type { HoldKind } from "@/lib/features/billing";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import type { ReviewReason } from "../import-report";
import {
  diffCharges,
  indexInvoices,
  sumInsurance,
  toBaselineItems,
  type ChargeDiff,
  type FileDates,
} from "./diff-charges";
import type { FileAccount, FileCharge } from "./file-account";
import type { ImportHistory, StoredAccount } from "./stored-account";

export interface ComparisonParams extends FileDates {
  importId: string;
  isRepeat: boolean;
}

export interface AccountComparison {
  stored: StoredAccount;
  file: FileAccount;
  fileMinor: number;
  /** Null if nothing is posted, because the file's balance is pending, was declined or is under a plan. */
  diff: ChargeDiff | null;
  /** Non-empty if the account needs a review. */
  reasons: ReviewReason[];
  /** Set if the file's balance waits for a decision. Each amount is a possible change to the balance. */
  pending: { withheldMinor: number; changeMinor: number } | null;
  /** True if the import raises the balance, or the customer's share of it. */
  isRaised: boolean;
  history: ImportHistory;
  /** The details that differ. */
  details: Partial<Pick<FileAccount, (typeof DETAIL_FIELDS)[number] | "callConsent">>;
  newHolds: HoldKind[];
}

const DETAIL_FIELDS = [
  "firstName",
  "lastName",
  "email",
  "phone",
  "zip",
  "minimumMonthlyMinor",
] as const;

function compareDetails(stored: StoredAccount, file: FileAccount): AccountComparison["details"] {
  const changedFields = DETAIL_FIELDS.filter(
    (field) =>
      file[field] !== null &&
      file[field] !== stored[field] &&
      !(field === "email" && file.email === stored.unlinkedEmail),
  );
  const details = Object.fromEntries(changedFields.map((field) => [field, file[field]]));
  // A file that repeats its consent does not restore one that was withdrawn locally.
  const isRepeatedConsent = file.callConsent === true && stored.history?.callConsent === true;
  if (file.callConsent === !stored.hasCallConsent && !isRepeatedConsent)
    return { ...details, callConsent: file.callConsent };
  // Consent applies only to the number for which it was given.
  const endsConsent = "phone" in details && stored.hasCallConsent && file.callConsent !== true;
  return endsConsent ? { ...details, callConsent: false } : details;
}

/**
 * True if `charges` may predate the baseline: an earlier invoice rises or reappears or, with no new
 * invoice to explain it, the balance returns to an earlier file's or rises after it was paid off.
 */
function isPossiblyOutdated(stored: StoredAccount, charges: FileCharge[]): boolean {
  const { history, atDateMinor } = stored;
  if (!history?.baseline) return false;
  const { baseline, fileBalancesMinor } = history;
  const [known, invoices] = [
    indexInvoices(baseline.items),
    indexInvoices(toBaselineItems(charges)),
  ];
  const isItemized = known.size > 0 || sumAmounts(baseline.items) <= 0;
  let newInvoicesMinor = 0;
  for (const [reference, { amountMinor, serviceDate }] of invoices) {
    const knownMinor = known.get(reference)?.amountMinor;
    if (amountMinor <= Math.max(knownMinor ?? 0, 0)) continue;
    if (knownMinor === undefined && serviceDate >= baseline.asOf) newInvoicesMinor += amountMinor;
    else if (isItemized) return true;
  }
  const fileMinor = sumAmounts(charges);
  const isReturn = fileMinor > 0 && fileBalancesMinor.includes(fileMinor);
  if (fileMinor - newInvoicesMinor <= Math.max(atDateMinor, 0))
    return isReturn && invoices.size === 0;
  const hasOwed = stored.paidMinor > 0 || fileBalancesMinor.some((each) => each > 0);
  return isReturn || (atDateMinor <= 0 && hasOwed);
}

/** The reasons not to post `differenceMinor`, which is the file's balance minus the ledger's on the as-of date. */
function listRisks(
  stored: StoredAccount,
  charges: FileCharge[],
  isRepeat: boolean,
): ReviewReason[] {
  const { history } = stored;
  const fileMinor = sumAmounts(charges);
  const differenceMinor = fileMinor - stored.atDateMinor;
  const hasUnconfirmedPayment = stored.paidAtDateMinor > (history?.paidAgreedMinor ?? 0);
  if (differenceMinor === 0) {
    // The decrease may be the local payment, or another payment of the same amount.
    const isLower = history?.baseline && fileMinor < sumAmounts(history.baseline.items);
    return hasUnconfirmedPayment && isLower && fileMinor > 0 ? ["paid"] : [];
  }
  const risks: ReviewReason[] = [];
  if (hasUnconfirmedPayment) risks.push("paid");
  if (stored.hasLivePlan) risks.push("agreement");
  if (stored.hasLocalCharge) risks.push("charged");
  const isOutdated = isPossiblyOutdated(stored, charges);
  // Another risk already explains why the latest file's balance differs again.
  const isExplained = risks.length > 0 && fileMinor === history?.fileBalancesMinor.at(-1);
  const mayDuplicate = stored.startsLater && differenceMinor > 0;
  if ((isOutdated && !isExplained) || (risks.length === 0 && (isRepeat || mayDuplicate)))
    risks.push("old_file");
  return risks;
}

/** Decides what `file` changes on `stored`. Entries after `params.asOf` are kept on top of the file's balance. */
export function compareAccount(
  stored: StoredAccount,
  file: FileAccount,
  params: ComparisonParams,
): AccountComparison {
  const { history: previous, paidMinor, paidAtDateMinor } = stored;
  const baseline = previous?.baseline ?? null;
  const earlierBalances = previous?.fileBalancesMinor ?? [];
  const agreedMinor = previous?.paidAgreedMinor ?? 0;
  const fileMinor = sumAmounts(file.charges);
  const differenceMinor = fileMinor - stored.atDateMinor;

  const wasDeclined =
    differenceMinor === previous?.declinedMinor && fileMinor === earlierBalances.at(-1);
  const risks = wasDeclined ? [] : listRisks(stored, file.charges, params.isRepeat);
  const isApplied = !wasDeclined && risks.length === 0;
  const changeMinor = baseline
    ? fileMinor - sumAmounts(baseline.items)
    : differenceMinor - Math.max(paidAtDateMinor - agreedMinor, 0);
  const planned = isApplied ? diffCharges(stored, file.charges, differenceMinor, params) : null;
  // Entries that cancel out would still change what a live plan covers.
  const diff = stored.hasLivePlan && planned?.entries.length ? null : planned;

  const hasNewPayment = previous !== null && paidMinor > previous.paidMinor;
  const estimateChangeMinor =
    sumInsurance(diff?.baseline.items ?? []) - sumInsurance(baseline?.items ?? []);
  return {
    ...{ stored, file, fileMinor, diff },
    reasons: hasNewPayment && !risks.includes("paid") ? ["paid", ...risks] : risks,
    pending: risks.length > 0 ? { withheldMinor: differenceMinor, changeMinor } : null,
    isRaised: diff !== null && differenceMinor > Math.min(estimateChangeMinor, 0),
    history: {
      ...{ accountId: stored.id, importId: params.importId, paidMinor, paidAtDateMinor },
      paidAgreedMinor: isApplied ? Math.max(agreedMinor, paidAtDateMinor) : agreedMinor,
      declinedMinor: wasDeclined ? differenceMinor : null,
      callConsent: file.callConsent ?? previous?.callConsent ?? null,
      baseline: diff?.baseline ?? baseline,
      fileBalancesMinor: [...earlierBalances.filter((each) => each !== fileMinor), fileMinor],
    },
    details: compareDetails(stored, file),
    newHolds: file.holds.filter((kind) => !stored.holds.includes(kind)),
  };
}

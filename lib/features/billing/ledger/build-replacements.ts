// The entries that a void with a corrected amount posts.
import type { CommandContext } from "@/lib/platform/context/app-context";
import { formatMoney } from "@/lib/shared/money/money";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import type { AccountWithSettings } from "../accounts/account-snapshot";
import { CHARGE_NOT_FOUND_ERROR, findCharge, getLatestRevisionId } from "./charge-repository";
import { getDefaultDueDate, type LedgerEntry, type NewLedgerEntry } from "./ledger-repository";
import { buildContractualWriteOffs } from "./post-insurance";
import { buildReplacementSourceKey } from "./source-keys";

/** An entry with the other entries that voiding it affects. */
export interface VoidTarget {
  entry: LedgerEntry;
  /** The unvoided write-off of an insurer's posting, which is voided with it. */
  writeOff: LedgerEntry | null;
  /** Insurers' postings, credits and write-offs that name only this charge. */
  dependentEntries: LedgerEntry[];
}

/** The posting settles the same part of the claim, and a larger shortfall gets a new due date. */
async function buildInsuranceReplacements(
  context: CommandContext,
  { business }: AccountWithSettings,
  { entry, writeOff }: VoidTarget,
  replacement: NewLedgerEntry,
): Promise<Result<NewLedgerEntry[]>> {
  const chargeId = await getLatestRevisionId(context.db, entry.chargeIds[0] ?? "");
  const charge = await findCharge(context, entry.accountId, chargeId);
  if (!charge) return CHARGE_NOT_FOUND_ERROR;
  const paidMinor = Math.abs(entry.amountMinor);
  const maxPaidMinor = charge.amountMinor - Math.max(0, charge.insurancePaidMinor - paidMinor);
  if (replacement.amountMinor > maxPaidMinor)
    return toFieldFailure(
      "correctedAmount",
      `Enter no more than the ${formatMoney(maxPaidMinor, business.currency)} of this charge that no other insurance payment covers.`,
    );
  const increaseMinor = replacement.amountMinor - paidMinor;
  const shortfallMinor = Math.max(0, entry.shortfallMinor - increaseMinor);
  const shortfallDueDate =
    increaseMinor < 0 ? getDefaultDueDate(business, context.now) : entry.shortfallDueDate;
  const writeOffMinor = Math.abs(writeOff?.amountMinor ?? 0);
  // A posting that follows a denial has no shortfall, so the open share limits its write-off.
  const maxWriteOffMinor =
    entry.shortfallMinor > 0
      ? shortfallMinor
      : Math.max(0, charge.openMinor + writeOffMinor - increaseMinor);
  return toSuccess([
    { ...replacement, shortfallMinor, shortfallDueDate },
    ...buildContractualWriteOffs(replacement, Math.min(writeOffMinor, maxWriteOffMinor)),
  ]);
}

export async function buildReplacements(
  context: CommandContext,
  snapshot: AccountWithSettings,
  target: VoidTarget,
  amountMinor: number,
): Promise<Result<NewLedgerEntry[]>> {
  const { id, accountId, type, description, effectiveDate, method, chargeIds } = target.entry;
  const replacement = {
    ...{ accountId, type, description, effectiveDate, method, chargeIds, amountMinor },
    paymentPlanId: target.entry.paymentPlanId,
    sourceKey: buildReplacementSourceKey(id),
  };
  if (type === "insurance")
    return buildInsuranceReplacements(context, snapshot, target, replacement);
  // The excess of `dependentEntries` would become a credit that the customer never paid.
  const minAmountMinor = -sumAmounts(target.dependentEntries);
  if (amountMinor < minAmountMinor)
    return toFieldFailure(
      "correctedAmount",
      `Insurance, credits and write-offs on this charge total ${formatMoney(minAmountMinor, snapshot.business.currency)}. Enter at least that, or void them first.`,
    );
  const terms = await context.db.charge.findUnique({
    where: { id },
    omit: { id: true, accountId: true },
  });
  const charge = terms && { ...terms, insuranceMinor: Math.min(terms.insuranceMinor, amountMinor) };
  return toSuccess([{ ...replacement, ...(charge && { charge }) }]);
}

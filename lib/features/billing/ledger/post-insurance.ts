import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import { formatMoney } from "@/lib/shared/money/money";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { executeAccountCommand } from "../accounts/execute-account-command";
import type { ChargeAllocation } from "../state/allocation";
import { CHARGE_NOT_FOUND_ERROR, findCharge } from "./charge-repository";
import type { NewLedgerEntry } from "./ledger-repository";
import { findRepeatResult, postStaffEntries } from "./post-staff-entries";
import { buildContractualSourceKey, buildFormSourceKey } from "./source-keys";

export interface InsurancePosting {
  /** 0 is a denial. */
  paidMinor: number;
  /** The part of the claim that a second insurer is expected to pay. */
  stillExpectedMinor: number;
  /** The contractual adjustment, which only an owner may post. */
  writeOffMinor: number;
  description: string;
  effectiveDate: string;
  /** The due date of what moves to the customer. */
  dueDate: string;
}

interface InsuranceEffect {
  /** `LedgerEntry.shortfallMinor`, which includes the write-off. */
  shortfallMinor: number;
  /** The change to the customer's share. Negative if the insurer paid more than the open claim. */
  customerChangeMinor: number;
}

export const POSTING_STALE_ERROR = toFailure(
  "RECORD_CHANGED",
  "This charge changed after you opened the page, so nothing was posted. Check whether this is already in the ledger.",
);

/** Validates `posting` against `charge`, for both the preview and the command. */
export function calculateInsuranceEffect(
  charge: ChargeAllocation,
  { paidMinor, stillExpectedMinor, writeOffMinor }: InsurancePosting,
  currency: string,
): Result<InsuranceEffect> {
  const formatAmount = (minor: number): string => formatMoney(minor, currency);
  const { insuranceClaimMinor: claimMinor } = charge;
  if (paidMinor === 0 && claimMinor === 0)
    return toFieldFailure("amount", "Nothing is expected from insurance, so enter what it paid.");
  const maxPaidMinor = charge.amountMinor - charge.insurancePaidMinor;
  if (paidMinor > maxPaidMinor)
    return toFieldFailure(
      "amount",
      `Enter no more than the ${formatAmount(maxPaidMinor)} of this charge that insurance has not paid.`,
    );
  const unpaidMinor = Math.max(0, claimMinor - paidMinor);
  if (stillExpectedMinor > unpaidMinor)
    return toFieldFailure(
      "stillExpected",
      `Expect no more than the unpaid ${formatAmount(unpaidMinor)} of the claim.`,
    );
  const shortfallMinor = unpaidMinor - stillExpectedMinor;
  // After a denial the unpaid claim is already part of `openMinor`.
  const maxWriteOffMinor =
    claimMinor > 0 ? shortfallMinor : Math.max(0, charge.openMinor - paidMinor);
  if (writeOffMinor > maxWriteOffMinor)
    return toFieldFailure(
      "writeOff",
      `Write off no more than the remaining ${formatAmount(maxWriteOffMinor)}.`,
    );
  const customerChangeMinor = claimMinor - paidMinor - stillExpectedMinor - writeOffMinor;
  return toSuccess({ shortfallMinor, customerChangeMinor });
}

/** The write-off that accompanies the insurer's `posting`. Empty if `amountMinor` is 0. */
export function buildContractualWriteOffs(
  posting: NewLedgerEntry,
  amountMinor: number,
): NewLedgerEntry[] {
  if (amountMinor === 0) return [];
  const { accountId, effectiveDate, chargeIds } = posting;
  return [
    {
      ...{ accountId, effectiveDate, chargeIds, amountMinor },
      type: "write_off",
      description: "Insurance adjustment",
      sourceKey: buildContractualSourceKey(posting),
    },
  ];
}

/** `version` is the `ChargeDetails.version` that the form showed, so a second tab cannot post again. */
export function postInsurance(
  rootContext: RootContext<UserActor>,
  accountId: string,
  input: InsurancePosting & { chargeId: string; version: string; nonce: string },
): Promise<Result> {
  const entry: NewLedgerEntry = {
    accountId,
    type: "insurance",
    amountMinor: input.paidMinor,
    description: input.description,
    effectiveDate: input.effectiveDate,
    sourceKey: buildFormSourceKey(accountId, input.nonce),
    chargeIds: [input.chargeId],
  };
  return executeAccountCommand(rootContext, accountId, async (context, snapshot) => {
    const { currency } = snapshot.business;
    // A repeat precedes the version check, because the first submission changed the version.
    const repeatResult = await findRepeatResult(context.db, entry, currency);
    if (repeatResult) return repeatResult;
    const charge = await findCharge(context, accountId, input.chargeId);
    if (!charge) return CHARGE_NOT_FOUND_ERROR;
    if (charge.version !== input.version) return POSTING_STALE_ERROR;
    const effect = calculateInsuranceEffect(charge, input, currency);
    if (!effect.ok) return effect;
    const { shortfallMinor } = effect.data;
    return postStaffEntries(context, snapshot, [
      { ...entry, shortfallMinor, shortfallDueDate: shortfallMinor > 0 ? input.dueDate : null },
      ...buildContractualWriteOffs(entry, input.writeOffMinor),
    ]);
  });
}

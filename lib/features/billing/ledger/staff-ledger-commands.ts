import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import { SUCCESS, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import type { AccountSnapshot } from "../accounts/account-snapshot";
import { executeAccountCommand } from "../accounts/execute-account-command";
import { listAllCharges } from "./charge-repository";
import { isChargeType, type EntryType } from "./entry-types";
import type { NewLedgerEntry } from "./ledger-repository";
import { findRepeatResult, postStaffEntries } from "./post-staff-entries";
import { buildFormSourceKey } from "./source-keys";

export type PaymentTarget =
  | { kind: "plan"; paymentPlanId: string }
  | { kind: "charges"; chargeIds: string[] }
  | { kind: "oldest" };

export interface StaffLedgerEntryInput extends Pick<
  NewLedgerEntry,
  "amountMinor" | "description" | "effectiveDate" | "method"
> {
  type: Exclude<EntryType, "insurance">;
  nonce: string;
  charge?: { dueDate?: string; personId?: string; insuranceMinor?: number };
  /** For a payment, a credit or a write-off. If absent, the default allocation applies. */
  target?: PaymentTarget;
}

export function validateInsuranceAmount(charge: {
  amountMinor: number;
  insuranceMinor: number;
}): Result {
  return charge.insuranceMinor > charge.amountMinor
    ? toFieldFailure("insurance", "Expect no more from insurance than the charge's amount.")
    : SUCCESS;
}

async function validateChargeTerms(
  db: DbClient,
  { accountId, amountMinor, effectiveDate, charge }: NewLedgerEntry,
): Promise<Result> {
  const { dueDate, personId, insuranceMinor = 0 } = charge ?? {};
  const validation = validateInsuranceAmount({ amountMinor, insuranceMinor });
  if (!validation.ok) return validation;
  if (dueDate && dueDate < effectiveDate)
    return toFieldFailure("dueDate", "Enter a due date on or after the service date.");
  const familyFilters = [{ accountId }, { heldAccount: { id: accountId } }];
  if (personId && (await db.person.count({ where: { id: personId, OR: familyFilters } })) === 0)
    return toFieldFailure("personId", "Choose a person on this account.");
  return SUCCESS;
}

/** The charges whose oldest amounts outside the live plan cover `amountMinor`. */
async function listOldestChargeIds(
  db: DbClient,
  accountId: string,
  amountMinor: number,
): Promise<string[]> {
  const amounts = (await listAllCharges(db, accountId))
    .flatMap(({ id, serviceDate, amountsDue }) =>
      amountsDue.map((due) => ({ ...due, id, dueDate: due.dueDate ?? serviceDate })),
    )
    .sort((left, right) => left.dueDate.localeCompare(right.dueDate));
  const chargeIds = new Set<string>();
  let uncoveredMinor = amountMinor;
  for (const amount of amounts) {
    if (uncoveredMinor <= 0) break;
    chargeIds.add(amount.id);
    uncoveredMinor -= amount.amountMinor;
  }
  return [...chargeIds];
}

async function resolveTarget(
  db: DbClient,
  { id: accountId, allocation: { plan } }: AccountSnapshot,
  { type, amountMinor }: NewLedgerEntry,
  target: PaymentTarget,
): Promise<Result<Pick<NewLedgerEntry, "chargeIds" | "paymentPlanId">>> {
  if (target.kind === "plan")
    return type === "payment" && plan?.id === target.paymentPlanId
      ? toSuccess({ paymentPlanId: plan.id })
      : toFieldFailure("applyTo", "That is not this account's active plan. Choose again.");
  // An entry that names nothing would pay the live plan first.
  if (target.kind === "oldest")
    return toSuccess({
      chargeIds: plan ? await listOldestChargeIds(db, accountId, amountMinor) : [],
    });
  const chargeIds = [...new Set(target.chargeIds)].sort();
  const matchCount = await db.charge.count({
    where: { id: { in: chargeIds }, accountId, entry: { correction: null } },
  });
  return matchCount > 0 && matchCount === chargeIds.length
    ? toSuccess({ chargeIds })
    : toFieldFailure("applyTo", "Choose charges that are on this account and are not voided.");
}

export function postStaffLedgerEntry(
  rootContext: RootContext<UserActor>,
  accountId: string,
  { nonce, target, ...fields }: StaffLedgerEntryInput,
): Promise<Result> {
  const entry = { ...fields, accountId, sourceKey: buildFormSourceKey(accountId, nonce) };
  return executeAccountCommand(rootContext, accountId, async (context, snapshot) => {
    const { db } = context;
    const repeatResult = await findRepeatResult(db, entry, snapshot.business.currency);
    if (repeatResult) return repeatResult;
    if (isChargeType(entry.type)) {
      const validation = await validateChargeTerms(db, entry);
      return validation.ok ? postStaffEntries(context, snapshot, [entry]) : validation;
    }
    if (!target || entry.type === "refund") return postStaffEntries(context, snapshot, [entry]);
    const resolved = await resolveTarget(db, snapshot.account, entry, target);
    return resolved.ok
      ? postStaffEntries(context, snapshot, [{ ...entry, ...resolved.data }])
      : resolved;
  });
}

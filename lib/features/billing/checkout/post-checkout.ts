import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import {
  getAccountWithSettings,
  lockAccount,
  type AccountWithSettings,
} from "../accounts/account-snapshot";
import { PAYMENT_METHOD_LABELS } from "../ledger/entry-types";
import type { NewLedgerEntry } from "../ledger/ledger-repository";
import { postStaffEntries } from "../ledger/post-staff-entries";
import { listAppointmentCharges } from "./appointment-entries";
import {
  buildCheckoutSourceKey,
  buildFeeSourceKey,
  listCheckoutSourceKeys,
  type CheckoutKey,
  type CounterPaymentMethod,
} from "./checkout-keys";

export interface CounterPayment {
  method: CounterPaymentMethod;
  /** Positive. */
  amountMinor: number;
  checkNumber?: string;
}

interface AppointmentCharge {
  accountId: string;
  appointmentId: string;
  personId: string;
  serviceDate: string;
  description: string;
  amountMinor: number;
}

/** If `amountMinor` is 0, only `payments` are posted. */
interface CheckoutPosting extends AppointmentCharge, CheckoutKey {
  insuranceMinor: number;
  dueDate?: string;
  /** At most one for each method. */
  payments: CounterPayment[];
}

/** `buildEntries` receives a snapshot that is read under the account's lock. */
async function postUnderLock(
  context: CommandContext<UserActor>,
  accountId: string,
  buildEntries: (snapshot: AccountWithSettings) => NewLedgerEntry[],
  amountField: string,
): Promise<Result> {
  await lockAccount(context.db, accountId);
  const snapshot = await getAccountWithSettings(context.db, accountId);
  return postStaffEntries(context, snapshot, buildEntries(snapshot), amountField);
}

function buildChargeEntry(
  source: AppointmentCharge & { insuranceMinor?: number; dueDate?: string },
  type: "charge" | "fee",
  sourceKey: string,
): NewLedgerEntry {
  const { accountId, amountMinor, description, serviceDate: effectiveDate } = source;
  const { appointmentId, personId, insuranceMinor, dueDate } = source;
  const charge = { appointmentId, personId, insuranceMinor, dueDate };
  return { accountId, type, amountMinor, description, effectiveDate, sourceKey, charge };
}

/**
 * Allocation applies the excess of a payment to the oldest charges, but never to an installment.
 * With a live plan, the excess is therefore a separate entry that names the plan.
 */
function buildPaymentEntries(
  posting: CheckoutPosting,
  chargeIds: string[],
  { account, business }: AccountWithSettings,
  now: number,
): NewLedgerEntry[] {
  const { plan } = account.allocation;
  let unpaidMinor = plan ? posting.amountMinor - posting.insuranceMinor : Infinity;
  const entries = posting.payments.flatMap(({ method, amountMinor, checkNumber }) => {
    const appliedMinor = Math.min(amountMinor, unpaidMinor);
    unpaidMinor -= appliedMinor;
    const payment = {
      accountId: account.id,
      type: "payment",
      method,
      description: [PAYMENT_METHOD_LABELS[method], checkNumber].filter(Boolean).join(" "),
      effectiveDate: getLocalDate(now, business.timeZone),
    } as const;
    return [
      {
        ...payment,
        amountMinor: appliedMinor,
        chargeIds,
        sourceKey: buildCheckoutSourceKey(posting, method),
      },
      {
        ...payment,
        amountMinor: amountMinor - appliedMinor,
        paymentPlanId: plan?.id,
        sourceKey: buildCheckoutSourceKey(posting, `${method}_plan`),
      },
    ];
  });
  return entries.filter(({ amountMinor }) => amountMinor > 0);
}

/**
 * Posts the charge and the payments, of which there must be at least one, and returns the id of
 * their receipt. Requires the appointment's row lock.
 */
export async function postCheckout(
  context: CommandContext<UserActor>,
  posting: CheckoutPosting,
): Promise<Result<string>> {
  const { db, now } = context;
  const { accountId, amountMinor, payments } = posting;
  const chargeIds: string[] = [];
  if (amountMinor > 0) {
    const sourceKey = buildCheckoutSourceKey(posting, "charge");
    const entry = buildChargeEntry(posting, "charge", sourceKey);
    const result = await postUnderLock(context, accountId, () => [entry], "amount");
    if (!result.ok) return result;
    chargeIds.push((await db.ledgerEntry.findUniqueOrThrow({ where: { sourceKey } })).id);
  }
  if (payments[0]) {
    const result = await postUnderLock(
      context,
      accountId,
      (snapshot) => buildPaymentEntries(posting, chargeIds, snapshot, now),
      payments[0].method,
    );
    if (!result.ok) return result;
  }
  const where = { sourceKey: { in: listCheckoutSourceKeys(posting) } };
  return toSuccess((await db.ledgerEntry.findFirstOrThrow({ where, orderBy: { id: "asc" } })).id);
}

/** Requires the appointment's row lock. */
export async function postAppointmentFee(
  context: CommandContext<UserActor>,
  fee: AppointmentCharge,
): Promise<Result> {
  const charges = await listAppointmentCharges(context.db, fee.appointmentId);
  const entry = buildChargeEntry(fee, "fee", buildFeeSourceKey(fee.appointmentId, charges.length));
  return postUnderLock(context, fee.accountId, () => [entry], "fee");
}

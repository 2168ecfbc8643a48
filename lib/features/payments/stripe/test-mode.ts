import { formatAccountLabel, formatHolderName } from "@/lib/features/billing";
import { openDiscrepancyCase } from "@/lib/features/cases";
import type { DbClient } from "@/lib/platform/db/client";
import { createSystemContext, type PaymentServices } from "../payment-services";
import { getRefundableAmountMinor } from "../start-payment";
import { openStripeKeyCase } from "./report-key-error";
import type { StripeClient } from "./stripe-client";

export const TEST_KEY_BLOCKED_MESSAGE =
  "STRIPE_SECRET_KEY is a test key, and this installation has live payments.";

/** Whether the key is for test mode and any payment has `isLive`. */
export async function isTestKeyBlocked({
  stripe,
  db,
}: {
  stripe: StripeClient;
  db: DbClient;
}): Promise<boolean> {
  if (stripe.isLiveMode) return false;
  const where = { isLive: true, state: { not: "failed" } } as const;
  return (await db.payment.findFirst({ where, select: { id: true } })) !== null;
}

/** Returns false and opens a case if `isTestKeyBlocked`. */
export async function checkStripeKeyMode({ stripe, db, clock }: PaymentServices): Promise<boolean> {
  if (!(await isTestKeyBlocked({ stripe, db }))) return true;
  const keyCase = {
    idPrefix: "stripe-test-key-",
    title: "Stripe has a test key",
    cause: `${TEST_KEY_BLOCKED_MESSAGE} No card payment is taken or posted until you set the live keys and restart. Use test keys on a separate installation.`,
  };
  await openStripeKeyCase(db, keyCase, clock());
  return false;
}

/** Under a live key, opens one case for each test-mode charge that still lowers a balance. */
export async function reportTestPayments({ stripe, db, clock }: PaymentServices): Promise<void> {
  if (!stripe.isLiveMode) return;
  const charges = await db.payment.findMany({
    where: { isLive: false, state: "moved", kind: { in: ["checkout", "autopay"] } },
    include: { account: true },
  });
  for (const { id, stripeId, intentId, account } of charges) {
    if (intentId === null || (await getRefundableAmountMinor(db, intentId)) <= 0) continue;
    const discrepancy = {
      id: `test-mode-${id}`,
      accountId: account.id,
      title: "Test payment on the ledger",
      customerName: formatHolderName(account),
      cause: `${stripeId} was paid in Stripe's test mode, so no money moved, but it lowered the balance of the ${formatAccountLabel(account)}. If that account is real, add a charge for the same amount.`,
    };
    await openDiscrepancyCase(createSystemContext({ db, clock }), discrepancy);
  }
}

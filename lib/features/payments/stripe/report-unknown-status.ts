import { formatHolderName } from "@/lib/features/billing";
import { openDiscrepancyCase } from "@/lib/features/cases";
import { createSystemContext, type PaymentServices } from "../payment-services";
import { isUnknownStatusError, type UnknownStatusError } from "./stripe-status";

/** Opens one case for each object and status, unless the execution of `payment` has an open case. */
export async function reportUnknownStatus(
  { db, clock }: PaymentServices,
  error: UnknownStatusError,
  payment: { id: string; accountId: string },
): Promise<void> {
  if (await db.case.count({ where: { executionId: payment.id, state: "open" } })) return;
  const account = await db.account.findUniqueOrThrow({ where: { id: payment.accountId } });
  const discrepancy = {
    id: error.caseId,
    accountId: account.id,
    title: "Unknown status from Stripe",
    customerName: formatHolderName(account),
    cause: `${error.message} The ledger was not changed. Look it up in Stripe, and check the account.`,
  };
  await openDiscrepancyCase(createSystemContext({ db, clock }), discrepancy);
}

/** Runs `action`. On `UnknownStatusError` it opens a case for `payment` and returns undefined. */
export async function catchUnknownStatus<T>(
  services: PaymentServices,
  payment: { id: string; accountId: string },
  action: () => T | Promise<T>,
): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!isUnknownStatusError(error)) throw error;
    await reportUnknownStatus(services, error, payment);
    return undefined;
  }
}

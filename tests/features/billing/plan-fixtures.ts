// The payment fixtures, with a plan that can have autopay.
import { findAccount } from "@/lib/features/billing/accounts/get-account-overview";
import { closeCustomerRequest } from "@/lib/features/billing/holds/close-customer-request";
import { test as base } from "../payments/fixtures";
import { EMAIL, PHONE } from "./fixtures";

export const test = base
  .extend("account", ({ openAccount }) => openAccount({ owes: 450_00, email: EMAIL, phone: PHONE }))
  /** Three payments of 150 from 15 March. */
  .extend("plan", ({ user, clock }) => {
    clock.advance(1);
    return user.complete("record_agreement", {
      plan: "3_payments",
      first_payment_date: "2027-03-15",
    });
  })
  .extend("startAutopay", ({ user, stripe, deliverWebhooks }) => async () => {
    stripe.completeCheckout((await user.complete("start_autopay", {})).url);
    await deliverWebhooks();
  })
  /** Runs the jobs of each given day of 2027, at noon in New York. */
  .extend("runOn", ({ clock, advanceTime }) => async (...days) => {
    for (const day of days) await advanceTime(Date.parse(`2027-${day}T16:00Z`) - clock.now());
  })
  .extend("getStaffContext", ({ db, staff, clock }) => () => ({
    db,
    actor: staff,
    now: clock.now(),
  }))
  .extend(
    "getAllocation",
    ({ account, getStaffContext }) =>
      async () =>
        (await findAccount(getStaffContext(), account.id)).allocation,
  )
  .extend(
    "closeRequest",
    ({ db, getStaffContext }) =>
      async ({ reference }, outcome, creditMinor) => {
        const { id } = await db.customerRequest.findUniqueOrThrow({ where: { reference } });
        return closeCustomerRequest(getStaffContext(), id, {
          outcome,
          note: "Checked",
          creditMinor,
        });
      },
  );

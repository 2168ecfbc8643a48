// An account with a balance of 100.00, and helpers for payments, refunds and unknown outcomes.
import { expect } from "vitest";
import { refundPayment } from "@/lib/features/payments/refund-payment";
import { getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { test as base } from "./fixtures";

export const RECEIPT_HEADING = "Thank you for your payment";
export const UNCERTAIN_ERROR_CODE = "TOOL_EXECUTION_UNCERTAIN";

export const test = base
  .extend("account", ({ openAccount }) =>
    openAccount({
      owes: 100_00,
      email: "jordan@example.com",
      phone: "+16175550101",
      minimumMonthlyMinor: 10_00,
    }),
  )
  .extend("tryPay", ({ user }) => async (input = {}) => {
    const preview = await user.invoke("pay", input);
    return preview.status === "needs_confirmation" ? user.confirm(preview) : preview;
  })
  .extend("requestRefund", async ({ app, db }) => {
    const owner = await createTestUser(db, { role: "owner" });
    return ({ id: paymentId }, amountMinor, nonce = "first") =>
      refundPayment(app, owner, { paymentId, amountMinor, reason: "Asked", nonce });
  })
  /** A paid Checkout, then a Stripe outage in which a second attempt opens a case. */
  .extend("unknownPayment", async ({ user, stripe, tryPay }) => {
    stripe.completeCheckout((await user.complete("pay", {})).url);
    const endOutage = stripe.injectFault(/./, "500_before", Infinity);
    expect(getResultCode(await tryPay())).toBe(UNCERTAIN_ERROR_CODE);
    return { endOutage };
  });

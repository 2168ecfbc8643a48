// The fake Stripe of `lib/demo/stripe`, with fault injection and the actions of a customer's bank.
import assert from "node:assert/strict";
import { FakeStripeAccount, getWithdrawnAmount } from "@/lib/demo/stripe/fake-stripe-account";
import { createFakeStripeRoutes } from "@/lib/demo/stripe/fake-stripe-routes";
import { createErrorResponse, startFakeStripeServer } from "@/lib/demo/stripe/fake-stripe-server";
import { createFakeStripeState } from "@/lib/demo/stripe/fake-stripe-state";
import { createStripeClient } from "@/lib/features/payments/stripe/stripe-client";

const SERVER_ERROR = createErrorResponse(500, { type: "api_error" });

export const TRANSIENT_FAULTS = {
  lost_request: { isApplied: false, response: { status: 200, text: "" } },
  lost_reply: { isApplied: true, response: { status: 200, text: '{"id":' } },
  reset: { isApplied: true, response: "reset" },
  "500_before": { isApplied: false, response: SERVER_ERROR, isCached: true },
  "500_after": { isApplied: true, response: SERVER_ERROR, isCached: true },
  conflict: { isApplied: true, response: createErrorResponse(409, { type: "idempotency_error" }) },
  rate_limit: { isApplied: false, response: createErrorResponse(429, {}) },
  /** JSON with no `error` key, which the SDK treats as a success. */
  gateway: { isApplied: false, response: { status: 502, text: '{"message":"Bad gateway"}' } },
};

const FAULTS = {
  ...TRANSIENT_FAULTS,
  revoked_key: { isApplied: false, response: createErrorResponse(401, {}) },
  restricted_key: { isApplied: false, response: createErrorResponse(403, {}) },
};

/** A transition to one of these withdraws the disputed amount, and one to `won` reinstates it. */
const WITHDRAWING_STATUSES = ["needs_response", "under_review", "lost"];

class TestStripeAccount extends FakeStripeAccount {
  /** Each request, as in "POST payment_intents/pi_1/confirm". */
  calls = [];
  injectedFaults = [];
  /** A test can replace these, to choose each decline and each fault that it did not inject. */
  getDecline = () => null;
  getFault = () => null;

  /**
   * Applies `fault` to the next `count` calls that match `pattern`. It is a key of `FAULTS`, or a
   * function to await before the call takes effect. Returns a function that removes it.
   */
  injectFault(pattern, fault, count = 1) {
    const injection = { pattern, fault, count };
    this.injectedFaults.push(injection);
    return () => void (injection.count = 0);
  }

  listCharges() {
    return this.state.intents.filter(({ status }) => status === "succeeded");
  }

  /** The total of all charges, minus refunds and disputes. */
  getNetAmount() {
    return this.listCharges().reduce((sum, intent) => sum + this.getRetainedAmount(intent), 0);
  }

  settleBankDebit(sessionId, isPaid) {
    const session = this.getObject(sessionId);
    const intent = this.getObject(session.payment_intent);
    assert.equal(intent.status, "processing");
    if (isPaid) this.captureIntent(intent);
    else this.declineIntent(intent, { code: "insufficient_funds" });
    const type = `checkout.session.async_payment_${isPaid ? "succeeded" : "failed"}`;
    this.updateObject(session, { payment_status: isPaid ? "paid" : "unpaid" }, type);
  }

  failRefund(id) {
    const changes = { status: "failed", failure_reason: "lost_or_stolen_card" };
    return this.updateObject(this.getObject(id), changes, "refund.failed");
  }

  createDispute(intentId, status = "needs_response") {
    const { amount, currency } = this.getObject(intentId);
    const fields = { payment_intent: intentId, amount, currency, balance_transactions: [] };
    const { id } = this.addObject("dispute", fields);
    return this.updateDispute(id, status, { type: "charge.dispute.created" });
  }

  /** `transaction` replaces the balance transaction that `status` implies. */
  updateDispute(id, status, { type = "charge.dispute.updated", transaction } = {}) {
    const dispute = this.getObject(id);
    const withdrawnAmount = getWithdrawnAmount(dispute);
    const isWithdrawing = withdrawnAmount === 0 && WITHDRAWING_STATUSES.includes(status);
    const amount = isWithdrawing ? -dispute.amount : status === "won" ? withdrawnAmount : 0;
    const added = { amount, currency: dispute.currency, exchange_rate: null, ...transaction };
    if (added.amount !== 0) dispute.balance_transactions.push(added);
    return this.updateObject(dispute, { status }, type);
  }

  closeDispute(id, status) {
    return this.updateDispute(id, status, { type: "charge.dispute.closed" });
  }
}

export async function startFakeStripe(clock) {
  const account = new TestStripeAccount(createFakeStripeState(), clock);
  const { url, stop } = await startFakeStripeServer(account, {
    routes: createFakeStripeRoutes(account, {
      checkoutUrl: "https://checkout.stripe.example/pay/",
      getDecline: (intent) => account.getDecline(intent),
    }),
    async getFault(call) {
      account.calls.push(call);
      const injection = account.injectedFaults.find(
        ({ pattern, count }) => count > 0 && pattern.test(call),
      );
      if (!injection) return FAULTS[account.getFault(call)];
      injection.count -= 1;
      if (typeof injection.fault !== "function") return FAULTS[injection.fault];
      await injection.fault();
    },
  });
  return Object.assign(account, { url, stop, client: createStripeClient("sk_test_fake", url) });
}

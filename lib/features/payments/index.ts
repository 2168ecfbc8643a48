// Payments and refunds.
export {
  findAccountPlan,
  loadAccountPayments,
  loadBillingOverview,
  type BillingOverview,
} from "./account-payments";
export { findDefaultPayment, findNextPlanPayment, validatePaymentAmount } from "./payment-amounts";
export { buildPaymentPreview } from "./payment-preview";
export { findExecutionPayment, findUnknownPaymentCaseReference } from "./payment-queries";
export { PaymentToolData } from "./payment-tool-result";
export type { Payment } from "./record-payment";
export { refreshCheckout } from "./refresh-checkout";
export { findRefundableCharge, refundAccountPayment } from "./staff-refunds";
export { getPaymentLockKey, getPaymentPath } from "./stripe/stripe-request";

// Autopay.
export { MAX_AUTOPAY_DELAY_DAYS, parseAutopayNotice } from "./autopay/autopay-step";
export { getNextAutopayCharge } from "./autopay/next-charge";
export { cancelRestoredAutopayRuns, stopRestoredAutopay } from "./autopay/stop-restored-autopay";
export type { Autopay } from "./autopay/update-autopay";
export { AutopayConsent, parseStripeRequest } from "./stripe/stripe-request";
export { describeAutopayDelay } from "./tools/checkout-preconditions";

// Payment updates for a call in progress.
export { callNotificationJob, formatCallNotification } from "./notifications/payment-notifications";

// Stripe's client and webhook.
export {
  compareDayWithStripe,
  type StripeComparison,
  type StripeDifference,
} from "./stripe/compare-day-with-stripe";
export { receiveStripeEvent, StripeWebhookEvent } from "./stripe/receive-stripe-event";
export {
  createStripeClient,
  describeStripeError,
  fromStripeAmount,
  type Stripe,
  type StripeClient,
} from "./stripe/stripe-client";

// Registered in lib/bootstrap.
export { expireCheckoutsAbovePayable } from "./expire-checkout-sessions";
export { createPaymentJobHandlers } from "./job-handlers";
export { paymentEventHandlers, paymentNotifications } from "./notifications/event-handlers";
export { enqueueStripeReconciliation } from "./stripe/daily-reconciliation";
export { createStripeTransport } from "./stripe/stripe-transport";
export { unconfiguredStripeTransport } from "./stripe/unconfigured-transport";
export * as paymentsTools from "./tools";

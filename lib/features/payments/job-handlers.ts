import type { JobHandler } from "@/lib/platform/jobs/job";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import { createAutopayHandler } from "./autopay/run-autopay";
import type { PaymentServices } from "./payment-services";
import { createStripeReconciliationHandler } from "./stripe/daily-reconciliation";
import { createStripeEventHandler } from "./stripe/handle-stripe-event";

export function createPaymentJobHandlers(
  paymentServices: PaymentServices,
  runtimeServices: RuntimeServices,
): JobHandler[] {
  return [
    createStripeEventHandler(paymentServices, runtimeServices),
    createStripeReconciliationHandler(paymentServices, runtimeServices),
    createAutopayHandler(runtimeServices),
  ];
}

import { z } from "zod";
import { defineJsonFile } from "../json-file";
import { SampleApiFault } from "../sample-api/state";

/** The fault that the demo injects into the next confirmation of a PaymentIntent. */
export const ChargeFault = z.enum([...SampleApiFault.options, "decline"]);
export type ChargeFault = z.infer<typeof ChargeFault>;

// These types have Stripe's field names, and only the fields that Duebook reads.

interface BaseObject {
  id: string;
  /** Epoch seconds. */
  created: number;
  metadata: Record<string, string>;
}

export interface FakeCardError {
  code: string;
  decline_code?: string;
  advice_code?: string;
}

export interface FakeCheckoutSession extends BaseObject {
  object: "checkout.session";
  mode: string;
  status: "open" | "complete" | "expired";
  payment_status: "unpaid" | "paid" | "no_payment_required";
  amount_total: number;
  currency: string;
  url: string | null;
  success_url: string;
  expires_at: number;
  customer_creation?: string;
  customer?: string;
  payment_intent?: string;
  setup_intent?: string;
  /** `payment_intent_data[metadata]`. Stripe does not return it. */
  intentMetadata?: Record<string, string>;
}

export interface FakePaymentIntent extends BaseObject {
  object: "payment_intent";
  status:
    "requires_confirmation" | "requires_payment_method" | "processing" | "succeeded" | "canceled";
  amount: number;
  amount_received: number;
  currency: string;
  customer?: string;
  payment_method?: string;
  latest_charge?: string;
  last_payment_error?: (FakeCardError & { type: string }) | null;
}

interface FakeReversal extends BaseObject {
  status: string;
  amount: number;
  currency: string;
  payment_intent: string;
}

export interface FakeRefund extends FakeReversal {
  object: "refund";
}

export interface FakeDispute extends FakeReversal {
  object: "dispute";
  balance_transactions: { amount: number }[];
}

/** An object that the fake stores and returns, but never reads. */
interface FakeResource extends BaseObject, Record<string, unknown> {
  object: "charge" | "customer" | "payment_method" | "setup_intent";
}

export type FakeStripeObject =
  FakeCheckoutSession | FakePaymentIntent | FakeRefund | FakeDispute | FakeResource;

export type FakeStripeResponse = { status: number; text: string } | "reset";

/** Each list is in order of creation. */
export interface FakeStripeState {
  sessions: FakeCheckoutSession[];
  intents: FakePaymentIntent[];
  refunds: FakeRefund[];
  disputes: FakeDispute[];
  resources: FakeResource[];
  /** By idempotency key. */
  responses: NodeJS.Dict<{ storedAt: number; request: string; response: FakeStripeResponse }>;
}

export function createFakeStripeState(): FakeStripeState {
  return { sessions: [], intents: [], refunds: [], disputes: [], resources: [], responses: {} };
}

export const DEMO_CARD = { brand: "demo card", last4: "4242" };

/** A file from version 0.1.0 has only `sessions`, `intents` and `refunds`, all for `pm_demo_card`. */
export const INITIAL_DEMO_STATE: FakeStripeState = {
  ...createFakeStripeState(),
  resources: [
    { id: "pm_demo_card", object: "payment_method", created: 0, metadata: {}, card: DEMO_CARD },
  ],
};

export const fakeStripeFile = defineJsonFile<FakeStripeState>("stripe.json", INITIAL_DEMO_STATE);

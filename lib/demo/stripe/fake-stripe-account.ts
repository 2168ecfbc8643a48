import { randomUUID } from "node:crypto";
import { toEpochSeconds } from "@/lib/shared/time/units";
import type {
  FakeCardError,
  FakeCheckoutSession,
  FakeDispute,
  FakePaymentIntent,
  FakeRefund,
  FakeStripeObject,
  FakeStripeState,
} from "./fake-stripe-state";

type ObjectType = FakeStripeObject["object"];
type ObjectOf<Type extends ObjectType> =
  Extract<FakeStripeObject, { object: Type }> extends never
    ? FakeStripeState["resources"][number]
    : Extract<FakeStripeObject, { object: Type }>;
type NewFields<T> = Omit<T, "id" | "object" | "created" | "metadata"> & {
  metadata?: Record<string, string>;
};

export interface FakeStripeEvent {
  id: string;
  object: "event";
  created: number;
  type: string;
  data: { object: FakeStripeObject };
}

/** `details` are added to the `error` key of the response. */
export class FakeStripeError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}

const OBJECT_TYPES = {
  "checkout.session": { prefix: "cs", list: "sessions" },
  payment_intent: { prefix: "pi", list: "intents" },
  refund: { prefix: "re", list: "refunds" },
  dispute: { prefix: "dp", list: "disputes" },
  charge: { prefix: "ch", list: "resources" },
  customer: { prefix: "cus", list: "resources" },
  payment_method: { prefix: "pm", list: "resources" },
  setup_intent: { prefix: "seti", list: "resources" },
} as const;

function generateId(prefix: string): string {
  return `${prefix}_demo_${randomUUID().replaceAll("-", "")}`;
}

function sumAmounts(items: { amount: number }[]): number {
  return items.reduce((sum, { amount }) => sum + amount, 0);
}

export function getWithdrawnAmount(dispute: FakeDispute): number {
  return -sumAmounts(dispute.balance_transactions);
}

/** The objects of one Stripe account, and their transitions. It changes `state` in place. */
export class FakeStripeAccount {
  /** The initial status of each new refund. */
  refundStatus = "succeeded";
  readonly #objectsById: Map<string, FakeStripeObject>;
  readonly #events: FakeStripeEvent[] = [];

  constructor(
    readonly state: FakeStripeState,
    readonly clock: () => number,
  ) {
    const { sessions, intents, refunds, disputes, resources } = state;
    const objects = [...sessions, ...intents, ...refunds, ...disputes, ...resources];
    this.#objectsById = new Map(objects.map((object) => [object.id, object]));
  }

  /** In order of creation. */
  listObjects<Type extends ObjectType>(type: Type): ObjectOf<Type>[] {
    const objects: FakeStripeObject[] = this.state[OBJECT_TYPES[type].list];
    return objects.filter(({ object }) => object === type) as ObjectOf<Type>[];
  }

  /** Throws a 404 unless `id` exists and, if `type` is given, is of that type. */
  getObject<Type extends ObjectType>(id: string, type?: Type): ObjectOf<Type> {
    const found = this.#objectsById.get(id);
    if (!found || (type && found.object !== type))
      throw new FakeStripeError(404, `No such object: ${id}`, { code: "resource_missing" });
    const isOpenSession = found.object === "checkout.session" && found.status === "open";
    if (isOpenSession && found.expires_at <= toEpochSeconds(this.clock()))
      this.expireSession(found);
    return found as ObjectOf<Type>;
  }

  addObject<Type extends ObjectType>(
    type: Type,
    fields: NewFields<ObjectOf<Type>>,
  ): ObjectOf<Type> {
    const { prefix, list } = OBJECT_TYPES[type];
    const base = { id: generateId(prefix), object: type, created: toEpochSeconds(this.clock()) };
    const added = { ...base, metadata: {}, ...fields } as unknown as FakeStripeObject;
    const objects: FakeStripeObject[] = this.state[list];
    objects.push(added);
    this.#objectsById.set(added.id, added);
    return added as ObjectOf<Type>;
  }

  /** Applies `changes`, and queues a webhook event of `type` with a snapshot of the result. */
  updateObject<T extends FakeStripeObject>(object: T, changes: Partial<T>, type: string): T {
    const data = { object: structuredClone(Object.assign(object, changes)) };
    const created = toEpochSeconds(this.clock());
    this.#events.push({ id: generateId("evt"), object: "event", created, type, data });
    return object;
  }

  /** Removes and returns the queued webhook events. */
  takeEvents(): FakeStripeEvent[] {
    return this.#events.splice(0);
  }

  expireSession(session: FakeCheckoutSession): FakeCheckoutSession {
    return this.updateObject(session, { status: "expired", url: null }, "checkout.session.expired");
  }

  createIntent(
    fields: Omit<NewFields<FakePaymentIntent>, "status" | "amount_received">,
  ): FakePaymentIntent {
    const status = "requires_confirmation";
    return this.addObject("payment_intent", { ...fields, status, amount_received: 0 });
  }

  captureIntent(intent: FakePaymentIntent): FakePaymentIntent {
    return this.updateObject(
      intent,
      { status: "succeeded", amount_received: intent.amount, last_payment_error: null },
      "payment_intent.succeeded",
    );
  }

  declineIntent(intent: FakePaymentIntent, error: FakeCardError): FakePaymentIntent {
    const outcome = { reason: error.decline_code ?? null, advice_code: error.advice_code ?? null };
    const charge = this.addObject("charge", {
      status: "failed",
      failure_code: error.code,
      outcome,
    });
    return this.updateObject(
      intent,
      {
        status: "requires_payment_method",
        latest_charge: charge.id,
        last_payment_error: { type: "card_error", ...error },
      },
      "payment_intent.payment_failed",
    );
  }

  /** Simulates the customer on the hosted page. Returns null if the session is not open. */
  completeCheckout(
    urlOrId: string,
    { bankDebit = false, brand = "visa", last4 = "4242" } = {},
  ): FakeCheckoutSession | null {
    const session = this.getObject(urlOrId.slice(urlOrId.lastIndexOf("/") + 1), "checkout.session");
    if (session.status !== "open") return null;
    const source = {
      payment_method: this.addObject("payment_method", { card: { brand, last4 } }).id,
      customer: session.customer_creation ? this.addObject("customer", {}).id : session.customer,
    };
    if (session.mode === "setup") {
      session.setup_intent = this.addObject("setup_intent", { ...source, status: "succeeded" }).id;
    } else {
      const {
        amount_total: amount,
        currency,
        intentMetadata: metadata = session.metadata,
      } = session;
      const intent = this.createIntent({ ...source, amount, currency, metadata });
      if (bankDebit)
        this.updateObject(intent, { status: "processing" }, "payment_intent.processing");
      else this.captureIntent(intent);
      session.payment_intent = intent.id;
      session.payment_status = bankDebit ? "unpaid" : "paid";
    }
    return this.updateObject(
      session,
      { status: "complete", url: null, customer: source.customer },
      "checkout.session.completed",
    );
  }

  #getDisputedAmount(intentId: string): number {
    return this.state.disputes
      .filter((dispute) => dispute.payment_intent === intentId)
      .reduce((sum, dispute) => sum + Math.max(getWithdrawnAmount(dispute), 0), 0);
  }

  /** The amount received for `intent`, minus its refunds and disputes. */
  getRetainedAmount({ id, amount_received: receivedAmount }: FakePaymentIntent): number {
    const refunds = this.state.refunds.filter(
      (refund) => refund.payment_intent === id && refund.status !== "failed",
    );
    return receivedAmount - sumAmounts(refunds) - this.#getDisputedAmount(id);
  }

  /** Without `metadata`, it simulates a refund from the dashboard. */
  createRefund(
    intentId: string,
    amount: number,
    metadata: Record<string, string> = {},
  ): FakeRefund {
    const intent = this.getObject(intentId, "payment_intent");
    if (this.#getDisputedAmount(intentId) > 0)
      throw new FakeStripeError(400, `${intentId} is disputed.`, { code: "charge_disputed" });
    const maxAmount = this.getRetainedAmount(intent);
    if (!(amount >= 1 && amount <= maxAmount)) {
      const message = `amount ${amount} is not from 1 to ${maxAmount}.`;
      throw new FakeStripeError(400, message, { code: "amount_too_large" });
    }
    const fields = { payment_intent: intentId, amount, currency: intent.currency, metadata };
    const refund = this.addObject("refund", { ...fields, status: this.refundStatus });
    return this.updateObject(refund, {}, "refund.created");
  }
}

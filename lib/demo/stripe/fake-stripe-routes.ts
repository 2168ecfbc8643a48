// The subset of Stripe's API that Duebook uses.
import { HOUR_MS, MINUTE_MS, toEpochSeconds } from "@/lib/shared/time/units";
import { FakeStripeError, type FakeStripeAccount } from "./fake-stripe-account";
import type { FakeCardError, FakePaymentIntent } from "./fake-stripe-state";

/** `params` keeps Stripe's bracketed names flat. `id` is the first capture of the route's pattern. */
type RouteHandler = (params: URLSearchParams, id: string) => unknown;

/** The pattern matches a method and a path, as in "POST payment_intents/pi_1/confirm". */
export type FakeStripeRoute = [pattern: RegExp, handler: RouteHandler];

interface FakeStripeRouteOptions {
  /** The URL of a session's hosted page, without the session id. */
  checkoutUrl: string;
  /** Returns the error with which an off-session charge of `intent` is declined, if any. */
  getDecline: (intent: FakePaymentIntent) => FakeCardError | null | undefined;
}

const MINIMUM_AMOUNTS: NodeJS.Dict<number> = { gbp: 30, czk: 15_00, huf: 175_00 };
const DEFAULT_MINIMUM_AMOUNT = 50;
const MAXIMUM_AMOUNT = 999_999_99;

function parseMetadata(params: URLSearchParams, prefix = "metadata"): Record<string, string> {
  return Object.fromEntries(
    [...params]
      .filter(([name]) => name.startsWith(`${prefix}[`))
      .map(([name, value]) => [name.slice(prefix.length + 1, -1), value]),
  );
}

function validateAmount(amount: number, currency: string): void {
  if (amount < (MINIMUM_AMOUNTS[currency] ?? DEFAULT_MINIMUM_AMOUNT))
    throw new FakeStripeError(400, `amount ${amount} is too small.`, { code: "amount_too_small" });
  if (amount > MAXIMUM_AMOUNT)
    throw new FakeStripeError(400, `amount ${amount} is too large.`, { code: "amount_too_large" });
}

function rejectRemovedParams(params: URLSearchParams): void {
  if (params.has("payment_method_types[0]"))
    throw new FakeStripeError(400, "Unknown: payment_method_types.", { code: "parameter_unknown" });
}

function requireStatus({ status }: { status: string }, ...allowedStatuses: string[]): void {
  if (!allowedStatuses.includes(status))
    throw new FakeStripeError(400, `status is ${status}.`, {
      code: "payment_intent_unexpected_state",
    });
}

/** One page of `objects`, in descending order of creation. */
function paginateObjects(
  objects: { id: string; created: number; payment_intent?: string }[],
  params: URLSearchParams,
): object {
  const getNumber = (name: string, fallback: number): number =>
    Number(params.get(name) ?? fallback);
  const intentId = params.get("payment_intent");
  const descending = objects.toReversed();
  const matches = descending
    .slice(descending.findIndex(({ id }) => id === params.get("starting_after")) + 1)
    .filter(({ created }) => created >= getNumber("created[gte]", 0))
    .filter(({ created }) => created <= getNumber("created[lte]", Infinity))
    .filter((object) => intentId === null || object.payment_intent === intentId);
  const data = matches.slice(0, Math.min(getNumber("limit", 10), 100));
  return { object: "list", data, has_more: matches.length > data.length };
}

export function createFakeStripeRoutes(
  account: FakeStripeAccount,
  { checkoutUrl, getDecline }: FakeStripeRouteOptions,
): FakeStripeRoute[] {
  const createSession: RouteHandler = (params) => {
    rejectRemovedParams(params);
    const mode = params.get("mode") ?? "";
    const amount = Number(params.get("line_items[0][price_data][unit_amount]"));
    const currency =
      params.get("line_items[0][price_data][currency]") ?? params.get("currency") ?? "";
    if (mode !== "setup") validateAmount(amount, currency);
    const expiresAt = Number(params.get("expires_at"));
    const lifetime = expiresAt - toEpochSeconds(account.clock());
    if (lifetime < toEpochSeconds(30 * MINUTE_MS) || lifetime > toEpochSeconds(24 * HOUR_MS))
      throw new FakeStripeError(400, "expires_at must be 30 minutes to 24 hours from now.");
    const session = account.addObject("checkout.session", {
      mode,
      currency,
      status: "open",
      payment_status: mode === "setup" ? "no_payment_required" : "unpaid",
      amount_total: amount,
      expires_at: expiresAt,
      url: null,
      success_url: params.get("success_url") ?? "",
      customer_creation: params.get("customer_creation") ?? undefined,
      metadata: parseMetadata(params),
      intentMetadata: parseMetadata(params, "payment_intent_data[metadata]"),
    });
    return Object.assign(session, { url: checkoutUrl + session.id });
  };

  const expireSession: RouteHandler = (_params, id) => {
    const session = account.getObject(id, "checkout.session");
    requireStatus(session, "open");
    return account.expireSession(session);
  };

  const createIntent: RouteHandler = (params) => {
    rejectRemovedParams(params);
    const [amount, currency] = [Number(params.get("amount")), params.get("currency") ?? ""];
    validateAmount(amount, currency);
    return account.createIntent({
      amount,
      currency,
      customer: params.get("customer") ?? undefined,
      payment_method: account.getObject(params.get("payment_method") ?? "", "payment_method").id,
      metadata: parseMetadata(params),
    });
  };

  const confirmIntent: RouteHandler = (params, id) => {
    const intent = account.getObject(id, "payment_intent");
    requireStatus(intent, "requires_confirmation");
    const isOffSession = params.get("off_session") === "true";
    const error = isOffSession ? getDecline(intent) : { code: "authentication_required" };
    if (!error) return account.captureIntent(intent);
    const details = { type: "card_error", payment_intent: account.declineIntent(intent, error) };
    throw new FakeStripeError(402, "The card was declined.", { ...details, ...error });
  };

  const cancelIntent: RouteHandler = (_params, id) => {
    const intent = account.getObject(id, "payment_intent");
    requireStatus(intent, "requires_confirmation", "requires_payment_method", "requires_action");
    // At Stripe, any later update of an intent clears `last_payment_error`.
    const changes = { status: "canceled", last_payment_error: null } as const;
    return account.updateObject(intent, changes, "payment_intent.canceled");
  };

  const createRefund: RouteHandler = (params) =>
    account.createRefund(
      params.get("payment_intent") ?? "",
      Number(params.get("amount")),
      parseMetadata(params),
    );

  const { state } = account;
  return [
    [/^POST checkout\/sessions$/, createSession],
    [/^POST checkout\/sessions\/(\w+)\/expire$/, expireSession],
    [/^POST payment_intents$/, createIntent],
    [/^POST payment_intents\/(\w+)\/confirm$/, confirmIntent],
    [/^POST payment_intents\/(\w+)\/cancel$/, cancelIntent],
    [/^POST refunds$/, createRefund],
    [/^GET checkout\/sessions$/, (params) => paginateObjects(state.sessions, params)],
    [/^GET payment_intents$/, (params) => paginateObjects(state.intents, params)],
    [/^GET refunds$/, (params) => paginateObjects(state.refunds, params)],
    [/^GET disputes$/, (params) => paginateObjects(state.disputes, params)],
    [/^GET balance$/, () => ({ object: "balance", livemode: false })],
    [/^GET [\w/]+\/(\w+)$/, (_params, id) => account.getObject(id)],
  ];
}

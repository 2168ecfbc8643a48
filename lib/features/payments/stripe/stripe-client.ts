import Stripe from "stripe";
import { getMinorUnitScale } from "@/lib/shared/money/money";
import { STRIPE_TIMEOUT_MS } from "./stripe-request";
import { isUnknownStatusError } from "./stripe-status";

export type { Stripe };

export type StripeClient = Stripe & { isLiveMode: boolean };

/** The SDK treats any JSON body with no `error` key as a success, even with status 502. */
function createStrictHttpClient(): Stripe.HttpClient {
  const client = Stripe.createNodeHttpClient();
  return {
    getClientName: () => client.getClientName(),
    async makeRequest(...request) {
      const response = await client.makeRequest(...request);
      const readJson = response.toJSON.bind(response);
      response.toJSON = async (): Promise<unknown> => {
        const body = (await readJson()) as { error?: unknown };
        if (body.error || response.getStatusCode() < 300) return body;
        throw new Error(`Response with status ${response.getStatusCode()} has no "error" key.`);
      };
      return response;
    },
  };
}

/** `url` is the address of the fake Stripe, for tests and the demo only. */
export function createStripeClient(secretKey: string, url?: string): StripeClient {
  const fakeUrl = url === undefined ? undefined : new URL(url);
  const stripe = new Stripe(secretKey, {
    timeout: STRIPE_TIMEOUT_MS,
    // An unknown outcome is resolved by a lookup, not by a retry.
    maxNetworkRetries: 0,
    telemetry: false,
    httpClient: createStrictHttpClient(),
    ...(fakeUrl && { host: fakeUrl.hostname, port: fakeUrl.port, protocol: "http" }),
  });
  return Object.assign(stripe, { isLiveMode: !/^[rs]k_test_/.test(secretKey) });
}

/** Stripe's list differs from ISO 4217: ISK, for example, has two decimals. */
const ZERO_DECIMAL_CURRENCIES = new Set(
  "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" "),
);
const THREE_DECIMAL_CURRENCIES = new Set("BHD JOD KWD OMR TND".split(" "));

function getStripeUnitsPerMinor(currency: string): number {
  const code = currency.toUpperCase();
  return (
    (ZERO_DECIMAL_CURRENCIES.has(code) ? 1 : THREE_DECIMAL_CURRENCIES.has(code) ? 1000 : 100) /
    getMinorUnitScale(code)
  );
}

export function toStripeAmount(amountMinor: number, currency: string): number {
  return Math.round(amountMinor * getStripeUnitsPerMinor(currency));
}

export function fromStripeAmount(amount: number, currency: string): number {
  return Math.round(amount / getStripeUnitsPerMinor(currency));
}

/** An expandable field is either an object or its id. */
export function getStripeId(related: string | { id: string } | null | undefined): string | null {
  return typeof related === "string" ? related : (related?.id ?? null);
}

/**
 * Whether Stripe rejected the request with no effect. Excluded: 409 (the key is in use), an
 * idempotency error (an earlier request used the key), 429 (it can answer the SDK's retry of a
 * request that succeeded) and 5xx.
 */
export function isDefinitiveStripeError(
  error: unknown,
): error is InstanceType<typeof Stripe.errors.StripeError> {
  if (!(error instanceof Stripe.errors.StripeError) || error.type === "StripeIdempotencyError")
    return false;
  const status = error.statusCode ?? 0;
  return status >= 400 && status < 500 && ![408, 409, 429].includes(status);
}

/** The API key is revoked, or lacks a permission. */
export function isStripeAuthError(error: unknown): boolean {
  return isDefinitiveStripeError(error) && [401, 403].includes(error.statusCode ?? 0);
}

/** The object belongs to another Stripe account or mode, so its outcome is unknown. */
export function isResourceMissingError(error: unknown): boolean {
  return isDefinitiveStripeError(error) && error.code === "resource_missing";
}

/** Omits Stripe's message, which can contain card or address details. */
export function describeStripeError(error: unknown): string {
  if (isUnknownStatusError(error)) return error.message;
  const status = error instanceof Stripe.errors.StripeError ? error.statusCode : undefined;
  return status === undefined ? "No whole answer came from Stripe." : `Stripe answered ${status}.`;
}

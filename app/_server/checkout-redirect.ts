/** The only other origin in the CSP `form-action`. */
export const STRIPE_CHECKOUT_ORIGIN = "https://checkout.stripe.com";

/**
 * The redirect target for `checkoutUrl`, or null if `form-action` would block it, as for a custom
 * Checkout domain. The demo's Checkout page is on `ownOrigin`. Its path is returned, because the
 * browser may use another host name for that server.
 */
export function toCheckoutRedirect(checkoutUrl: string, ownOrigin?: string): string | null {
  const url = URL.parse(checkoutUrl);
  if (url === null) return null;
  if (url.origin === STRIPE_CHECKOUT_ORIGIN) return checkoutUrl;
  return url.origin === ownOrigin ? url.pathname : null;
}

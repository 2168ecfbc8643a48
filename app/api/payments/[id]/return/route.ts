import { defineRoute } from "@/app/_server/define-route";
import { createRedirectResponse } from "@/app/_server/responses";
import { getVerifiedAccountId } from "@/lib/features/billing";
import { getPaymentPath, refreshCheckout } from "@/lib/features/payments";
import { getCurrentActor } from "@/lib/platform/auth/current-user";

const THANK_YOU_PATH = "/billing/thanks";

/** Checkout's `success_url` and `cancel_url`. The request proves nothing, so the status is fetched. */
export const GET = defineRoute({ access: "public" }, async ({ app, services, params }) => {
  const payment = await refreshCheckout(services, String(params.id));
  if (!payment) return createRedirectResponse(THANK_YOU_PATH);
  const { id, accountId } = payment;
  // A public route receives no actor for a bill link's session.
  const actor = await getCurrentActor();
  const isVerified = actor && getVerifiedAccountId(await app.runtime.view(actor)) === accountId;
  return createRedirectResponse(isVerified ? getPaymentPath(id) : THANK_YOU_PATH);
});

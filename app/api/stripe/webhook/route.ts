import { defineRoute } from "@/app/_server/define-route";
import { createBadRequestError, fromZodError } from "@/app/_server/http-errors";
import { receiveStripeEvent, StripeWebhookEvent } from "@/lib/features/payments";
import { getConfig } from "@/lib/platform/config/config";

export const POST = defineRoute(
  {
    access: "credential",
    // An event carries a whole object, metadata included.
    maxBodyBytes: 512 * 1024,
    // `constructEvent` also throws for a thin event, so only the signature is checked here.
    async credential({ app: { stripe }, body, request }) {
      const secret = getConfig().STRIPE_WEBHOOK_SECRET;
      const header = request.headers.get("stripe-signature") ?? "";
      if (!stripe?.webhooks.signature || !secret) return null;
      const { signature, DEFAULT_TOLERANCE } = stripe.webhooks;
      return signature.verifyHeaderAsync(body, header, secret, DEFAULT_TOLERANCE).catch(() => null);
    },
  },
  async ({ context, body }) => {
    let json: unknown;
    try {
      json = JSON.parse(body.toString());
    } catch {
      return createBadRequestError("The signature is valid, but the body is not JSON.");
    }
    const event = StripeWebhookEvent.safeParse(json);
    if (!event.success) return fromZodError(event.error);
    await receiveStripeEvent(context, event.data);
    return { json: { received: true } };
  },
);

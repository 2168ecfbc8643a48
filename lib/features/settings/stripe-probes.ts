import { describeStripeError, type Stripe, type StripeClient } from "@/lib/features/payments";
import type { Probe, ProbeResult } from "@/lib/platform/telemetry/probe";

/** Lists PaymentIntents, which any key that can create them is permitted to do. */
async function checkStripeKey(stripe: Stripe): Promise<ProbeResult> {
  try {
    await stripe.paymentIntents.list({ limit: 1 });
    return { ok: true, text: "Stripe accepted the key. Nothing was charged." };
  } catch (error) {
    return { ok: false, text: describeStripeError(error) };
  }
}

export function createStripeProbes(stripe: StripeClient | null): Probe[] {
  if (!stripe) return [];
  const modeDescription = stripe.isLiveMode
    ? "Card payments"
    : "Test mode: no money moves, and it works only until the first live payment";
  const detail = `${modeDescription}, at ${stripe.getApiField("host")}`;
  return [{ id: "stripe", name: "Stripe", detail, test: () => checkStripeKey(stripe) }];
}

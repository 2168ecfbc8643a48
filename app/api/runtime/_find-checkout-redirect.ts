import { toCheckoutRedirect } from "@/app/_server/checkout-redirect";
import { findExecutionPayment, PaymentToolData } from "@/lib/features/payments";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";

const CHECKOUT_TOOL_IDS = ["pay", "start_autopay"];

/** The redirect to the Checkout Session that `result` created, or null unless that is still open. */
export async function findCheckoutRedirect(
  context: AppContext,
  result: TurnResult,
  ownOrigin: string | undefined,
): Promise<string | null> {
  if (result.status !== "completed" || !CHECKOUT_TOOL_IDS.includes(result.tool?.id ?? ""))
    return null;
  const id = PaymentToolData.safeParse(result.data).data?.payment;
  // A replayed result has the URL that it was stored with, so the current state is read.
  const payment = id === undefined ? null : await findExecutionPayment(context, id);
  return payment?.state === "open" && payment.url !== null
    ? toCheckoutRedirect(payment.url, ownOrigin)
    : null;
}

import type { RouteHandlerContext } from "@/app/_server/define-route";
import type { RouteResult } from "@/app/_server/responses";
import { findCheckoutRedirect } from "@/app/api/runtime/_find-checkout-redirect";
import { getTurnOrigin, toTurnResponse } from "@/app/api/runtime/_turn-response";
import { toExpectedGrants } from "@/lib/features/billing";
import type { PayForm } from "./_pay-form";

/** Approves the payment that the bill page showed, and redirects to its Checkout Session. */
export async function submitPayment(
  { app, actor, context, input, request }: RouteHandlerContext<"billing", PayForm>,
  ownOrigin: string | undefined,
): Promise<RouteResult> {
  const { amount, preview } = input.payment;
  const invocation = {
    tool: "pay",
    nonce: input.nonce,
    expectedGrants: toExpectedGrants(input.accountId),
    ...getTurnOrigin(request),
  };
  // The autopay terms are not on the bill page, so they need a preview of their own.
  const result = await (input.autopay
    ? app.runtime.invoke(actor, { ...invocation, arguments: { amount, autopay: true } })
    : app.runtime.approve(actor, { ...invocation, arguments: { amount }, shownPreview: preview }));
  const page = await findCheckoutRedirect(context, result, ownOrigin);
  return page === null ? toTurnResponse(request, result) : { json: result, page };
}

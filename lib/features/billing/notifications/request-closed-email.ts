import { z } from "zod";
import { findCustomerRequestOutcome } from "@/lib/features/requests";
import { CustomerRequestKind } from "@/lib/platform/db/generated/enums";
import { defineNotification } from "@/lib/platform/notifications/template";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDate } from "@/lib/shared/time/format-time";
import type { LabeledValue } from "../plans/plan-terms";

const CatchUpPayment = z.object({
  amountMinor: z.int(),
  payBy: z.string(),
  hasAutopay: z.boolean(),
});
export type CatchUpPayment = z.infer<typeof CatchUpPayment>;

function describeCatchUpPayment(payment: CatchUpPayment, currency: string): string {
  const amount = formatMoney(payment.amountMinor, currency);
  return payment.hasAutopay
    ? `${amount} of your plan has come due. Autopay will take it, and we will email you the date first.`
    : `To keep your plan, please pay ${amount} by ${formatDate(payment.payBy)}.`;
}

export const requestClosedNotification = defineNotification({
  name: "request_closed_email",
  category: "transactional",
  payload: z.object({
    to: z.string(),
    reference: z.string(),
    kind: z.enum(CustomerRequestKind),
    outcome: z.string(),
    /** The text that staff wrote to the customer. */
    message: z.string().optional(),
    creditMinor: z.int().optional(),
    hasHold: z.boolean(),
    catchUp: CatchUpPayment.optional(),
  }),
  render(params, { business, portalUrl }) {
    const { to, reference, kind, outcome, message, creditMinor, hasHold, catchUp } = params;
    const catchUpMessage = catchUp && describeCatchUpPayment(catchUp, business.currency);
    const facts: LabeledValue[] = [["Reference", reference]];
    if (creditMinor !== undefined)
      facts.push(["Credited", formatMoney(creditMinor, business.currency)]);
    const outcomeMessage = findCustomerRequestOutcome(kind, outcome)?.customerMessage;
    return {
      to,
      subject: `About your request ${reference}: ${business.name}`,
      heading: "We have answered your request",
      paragraphs: [outcomeMessage, message, catchUpMessage].filter((text) => text !== undefined),
      facts,
      action: hasHold
        ? { label: "See your account", url: new URL("/billing", portalUrl).href }
        : undefined,
    };
  },
});

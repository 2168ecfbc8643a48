import { z } from "zod";
import {
  AllocationSummary,
  CACHED_ALLOCATION_SQL,
  resolveAllocation,
} from "@/lib/features/billing";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { EventData } from "@/lib/platform/events/domain-event";
import { enqueueJob } from "@/lib/platform/jobs/job";
import { notifyStaff, sendNotification } from "@/lib/platform/notifications/send-notification";
import { defineNotification } from "@/lib/platform/notifications/template";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDateTime } from "@/lib/shared/time/format-time";
import type { PaymentStateChange } from "../events";
import { getPaymentPath, isEmailedCheckout, StripeRequest } from "../stripe/stripe-request";
import { getStaffAccountLink, renderAccountEmail, type AccountEmail } from "./account-email";

const CallNotification = z.union([
  z.object({ callId: z.string(), amountMinor: z.int(), currency: z.string() }),
  // The released payload.
  z.object({ callId: z.string(), news: z.string() }),
]);

/** Tells a live call that its payment succeeded. The Studio channel handles it. */
export const callNotificationJob = {
  name: "call_news",
  queue: "reconciliation",
  payload: CallNotification,
} as const;

export function formatCallNotification(payload: z.infer<typeof CallNotification>): string {
  return "news" in payload
    ? payload.news
    : `The caller's payment of ${formatMoney(payload.amountMinor, payload.currency)} has arrived. Thank them.`;
}

const PAYMENT_EMAILS = {
  checkout_link: {
    subject: "The link that you asked for",
    heading: "Pay securely",
    paragraphs: ["This link opens Stripe's payment page."],
  },
  receipt: { subject: "Your receipt", heading: "Thank you for your payment", paragraphs: [] },
  payment_failed: {
    heading: "Your payment did not go through",
    paragraphs: ["Your bank did not complete it, so that amount is still owed."],
  },
  chargeback: {
    heading: "Your bank took a payment back",
    paragraphs: ["That amount is owed again. If this surprises you, please call us."],
  },
  refund_sent: {
    heading: "We have sent you a refund",
    paragraphs: ["It goes back the way that you paid, and can take ten days to show."],
  },
  refund_requires_action: {
    heading: "Your refund needs your bank details",
    paragraphs: [
      "It has not reached you yet. Stripe, our payment provider, will email you to ask where to send it.",
    ],
  },
  refund_canceled: {
    heading: "Your refund was not sent",
    paragraphs: ["It was canceled before it reached you. We will be in touch."],
  },
  refund_returned: {
    heading: "Your refund did not arrive",
    paragraphs: ["Your bank sent it back to us. We will be in touch."],
  },
} satisfies Record<string, AccountEmail>;

type PaymentEmailCode = keyof typeof PAYMENT_EMAILS;

/** `amountMinor`, `balanceMinor` and `at` are a snapshot from the time of the change. */
export const paymentNotification = defineNotification({
  name: "payment_update",
  category: "transactional",
  payload: z.object({
    to: z.string(),
    code: z.enum(Object.keys(PAYMENT_EMAILS) as PaymentEmailCode[]),
    paymentId: z.string(),
    checkoutUrl: z.string().nullable(),
    amountMinor: z.int(),
    balanceMinor: z.int(),
    last4: z.string(),
    at: z.number(),
  }),
  render({ to, code, paymentId, checkoutUrl, amountMinor, balanceMinor, last4, at }, context) {
    const { currency, timeZone } = context.business;
    return renderAccountEmail(context, to, {
      ...PAYMENT_EMAILS[code],
      ...(checkoutUrl !== null && { link: { label: "Pay now", path: checkoutUrl } }),
      ...(code === "receipt" && {
        link: { label: "See your receipt", path: getPaymentPath(paymentId) },
      }),
      facts: [
        ["Amount", formatMoney(amountMinor, currency)],
        ["Date", formatDateTime(at, timeZone)],
        ...(last4 === "" ? [] : [["Account ending", last4] satisfies [string, string]]),
        ["Balance now", formatMoney(balanceMinor, currency)],
      ],
    });
  },
});

export const staffReversalNotification = defineNotification({
  name: "staff_payment_reversal",
  category: "transactional",
  payload: z.object({
    to: z.string(),
    code: z.enum(["chargeback", "refund_failed"]),
    accountId: z.string(),
    amountMinor: z.int(),
  }),
  render: ({ to, code, accountId, amountMinor }, context) =>
    renderAccountEmail(context, to, {
      subject: "Money has come back from Stripe",
      heading: code === "chargeback" ? "A payment was taken back" : "A refund failed",
      paragraphs: [
        `${formatMoney(amountMinor, context.business.currency)} is affected, and the ledger shows it.`,
      ],
      link: getStaffAccountLink(accountId),
    }),
});

function getEmailCode({ kind, previousState, state }: PaymentStateChange): PaymentEmailCode | null {
  if (state === "open") return "checkout_link";
  if (kind === "dispute") return state === "moved" ? "chargeback" : null;
  if (kind !== "refund") {
    if (state === "moved") return "receipt";
    return state === "failed" && previousState === "processing" ? "payment_failed" : null;
  }
  if (state === "moved") return "refund_sent";
  if (state === "processing") return "refund_requires_action";
  if (previousState === "processing") return "refund_canceled";
  return previousState === "moved" ? "refund_returned" : null;
}

const PaymentRecipientRows = z.tuple([
  z.object({
    request: StripeRequest.nullable(),
    url: z.string().nullable(),
    email: z.string().nullable(),
    last4: z.string(),
    id: z.string(),
    allocation: AllocationSummary.nullable(),
  }),
]);

/** Notifies the customer, the live call and staff, as far as each is affected. */
export async function notifyPaymentStateChange(
  context: CommandContext,
  { subject: accountId, payload }: EventData<PaymentStateChange>,
): Promise<void> {
  const { db, now } = context;
  const { paymentId, kind, state, amountMinor } = payload;
  const code = getEmailCode(payload);
  if (code === null) return;
  // One statement, because a phone turn waits for it.
  const [row] = PaymentRecipientRows.parse(
    await db.$queryRaw`
      SELECT p.request, p.url, a.email, a.last4, a.id, ${CACHED_ALLOCATION_SQL} AS allocation
      FROM "Payment" p JOIN "Account" a ON a.id = p."accountId" WHERE p.id = ${paymentId}`,
  );
  const { request, url: checkoutUrl, email, last4, allocation } = await resolveAllocation(db, row);
  const balanceMinor = allocation.balanceMinor - allocation.insurancePendingMinor;
  if (code === "checkout_link" && checkoutUrl === null) return;
  const to = request?.email ?? email;
  if (to !== null) {
    await sendNotification(context, paymentNotification, {
      subject: accountId,
      params: { to, code, paymentId, checkoutUrl, amountMinor, balanceMinor, last4, at: now },
    });
  }
  if (state === "moved" && isEmailedCheckout(request)) {
    await enqueueJob(db, callNotificationJob, {
      subject: paymentId,
      payload: { callId: request.callId, amountMinor, currency: request.currency },
      runAt: now,
    });
  }
  if (kind === "dispute" || (kind === "refund" && state === "failed")) {
    await notifyStaff(context, staffReversalNotification, {
      subject: paymentId,
      params: { code: kind === "dispute" ? "chargeback" : "refund_failed", accountId, amountMinor },
    });
  }
}

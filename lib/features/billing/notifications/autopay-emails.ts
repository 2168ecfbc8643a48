import { z } from "zod";
import {
  defineNotification,
  type NotificationContext,
  type RenderedEmail,
} from "@/lib/platform/notifications/template";
import { AutopayStopReason, type AutopayStopCause } from "../events";
import { AUTOPAY_PAUSE_MESSAGE } from "../holds/apply-hold-policy";

const STOP_CAUSE_MESSAGES = {
  customer_request: "You asked us to stop it.",
  plan_ended: "The plan that it was for has ended.",
  plan_replaced:
    "It was for your earlier plan, which a new plan has replaced. To pay the new plan automatically, turn autopay on again from your account.",
  plan_reopened: "It ended when your plan was paid off, and that plan has now reopened.",
  hold: "We have put your account on hold.",
  chargeback: "Your bank took a payment back.",
  refund: "We have refunded a payment, and will not take it again unasked.",
  notice_rejected: "We could not email you the notice of your next payment.",
  restore:
    "We restored our records from a backup, and stopped it so that no payment is taken twice. Please check your balance before you turn it on again.",
} satisfies Record<AutopayStopCause, string>;

/** Adds the subject and the link that every autopay email shares. */
function renderAutopayEmail(
  { business, portalUrl }: NotificationContext,
  content: Pick<RenderedEmail, "to" | "heading" | "paragraphs">,
): RenderedEmail {
  return {
    ...content,
    subject: `About your account: ${business.name}`,
    action: { label: "See your account", url: new URL("/billing", portalUrl).href },
  };
}

export const autopayStoppedNotification = defineNotification({
  name: "autopay_stopped_email",
  category: "transactional",
  payload: z.object({ to: z.string(), reason: AutopayStopReason }),
  render: ({ to, reason }, context) =>
    renderAutopayEmail(context, {
      to,
      heading: "Autopay has stopped",
      paragraphs: [
        "cause" in reason ? STOP_CAUSE_MESSAGES[reason.cause] : reason.why,
        "No more payments will be taken automatically.",
      ],
    }),
});

export const autopayPausedNotification = defineNotification({
  name: "autopay_paused_email",
  category: "transactional",
  payload: z.object({ to: z.string() }),
  render: ({ to }, context) =>
    renderAutopayEmail(context, {
      to,
      heading: "Autopay is paused",
      paragraphs: [AUTOPAY_PAUSE_MESSAGE],
    }),
});

import { z } from "zod";
import { AUTOPAY_PAUSE_MESSAGE } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import { defineNotification } from "@/lib/platform/notifications/template";
import { formatMoney } from "@/lib/shared/money/money";
import { formatDate } from "@/lib/shared/time/format-time";
import { AutopayNotice } from "../autopay/autopay-step";
import { stopUndeliverableAutopay } from "../autopay/update-autopay";
import { getStaffAccountLink, renderAccountEmail } from "./account-email";

const AutopayRecipient = z.object({ to: z.string(), card: z.string() });

export const autopayStartedNotification = defineNotification({
  name: "autopay_started",
  category: "transactional",
  payload: AutopayRecipient.extend({ consent: z.string(), isPaused: z.boolean() }),
  render: ({ to, card, consent, isPaused }, context) =>
    renderAccountEmail(context, to, {
      heading: isPaused ? "Autopay is set up, and paused" : "Autopay is on",
      paragraphs: [
        `This is your copy of what you agreed to, with ${card}.`,
        consent,
        ...(isPaused ? [AUTOPAY_PAUSE_MESSAGE] : []),
      ],
    }),
});

export const autopayNoticeNotification = defineNotification({
  name: "autopay_notice",
  category: "transactional",
  payload: AutopayRecipient.extend({ ...AutopayNotice.shape, accountId: z.string() }),
  render: ({ to, card, amountMinor, chargeOn }, context) =>
    renderAccountEmail(context, to, {
      heading: "Your next payment",
      paragraphs: [
        `We will take ${formatMoney(amountMinor, context.business.currency)} from ${card} on ${formatDate(chargeOn)}.`,
        "You can change the card or stop autopay from your account.",
      ],
    }),
  async onRejected({ accountId, to }, context) {
    await stopUndeliverableAutopay(context, accountId, to);
  },
});

export const autopayDeclinedNotification = defineNotification({
  name: "autopay_declined",
  category: "transactional",
  payload: AutopayRecipient.extend({ retryOn: z.string().nullable() }),
  render: ({ to, card, retryOn }, context) =>
    renderAccountEmail(context, to, {
      heading: retryOn === null ? "Autopay needs your attention" : "A payment did not go through",
      paragraphs: [
        `We could not take your payment from ${card}. Nothing was charged.`,
        retryOn === null
          ? "We will not try that card again. Please pay, or save another card, from your account."
          : `We will try again on ${formatDate(retryOn)}.`,
      ],
    }),
});

export const staffNoticeRejectedNotification = defineNotification({
  name: "staff_autopay_notice_rejected",
  category: "transactional",
  payload: z.object({ to: z.string(), accountId: z.string() }),
  render: ({ to, accountId }, context) =>
    renderAccountEmail(context, to, {
      subject: "A customer's autopay has stopped",
      heading: "An autopay notice could not be delivered",
      paragraphs: [
        "The mail server rejected the notice of a customer's next payment. Nothing is charged without notice, so their autopay has stopped.",
        "They may not know, and their plan's dates stand. Please call them.",
      ],
      link: getStaffAccountLink(accountId),
    }),
});

/** Whether the job of the account's latest advance notice is queued or has failed. */
export async function isAutopayNoticeUnsent(db: DbClient, accountId: string): Promise<boolean> {
  const { name } = autopayNoticeNotification;
  const latestJob = await db.job.findFirst({
    where: {
      subject: accountId,
      // The previous release queued each notice as a `letter` job.
      OR: [{ type: name }, { type: "letter", payload: { path: ["code"], equals: name } }],
    },
    orderBy: { id: "desc" },
    select: { state: true },
  });
  return latestJob !== null && latestJob.state !== "done";
}

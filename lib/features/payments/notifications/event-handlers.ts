import { getAccountWithSettings, getHoldPolicy } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import { defineEventHandler, type EventHandler } from "@/lib/platform/events/domain-event";
import { notifyStaff, sendNotification } from "@/lib/platform/notifications/send-notification";
import type { NotificationTemplate } from "@/lib/platform/notifications/template";
import {
  autopayAnnouncedEvent,
  autopayDeclinedEvent,
  autopayNoticeRejectedEvent,
  autopayStartedEvent,
  paymentStateChangedEvent,
} from "../events";
import { AutopayConsent } from "../stripe/stripe-request";
import {
  autopayDeclinedNotification,
  autopayNoticeNotification,
  autopayStartedNotification,
  staffNoticeRejectedNotification,
} from "./autopay-notifications";
import {
  notifyPaymentStateChange,
  paymentNotification,
  staffReversalNotification,
} from "./payment-notifications";

/** Autopay emails go to the user who gave consent, whose address can differ from the account's. */
async function getRecipient(
  db: DbClient,
  accountId: string,
): Promise<{ to: string; card: string }> {
  const { consent, card } = await db.autopay.findUniqueOrThrow({ where: { accountId } });
  return { to: AutopayConsent.parse(consent).email, card };
}

export const paymentEventHandlers: EventHandler[] = [
  defineEventHandler(paymentStateChangedEvent, notifyPaymentStateChange),
  defineEventHandler(autopayStartedEvent, async (context, { subject, payload }) => {
    const { account } = await getAccountWithSettings(context.db, subject);
    const isPaused = getHoldPolicy(account).autopay === "pause";
    const params = { ...(await getRecipient(context.db, subject)), ...payload, isPaused };
    await sendNotification(context, autopayStartedNotification, { subject, params });
  }),
  defineEventHandler(autopayAnnouncedEvent, async (context, { subject, payload }) => {
    const params = { ...(await getRecipient(context.db, subject)), ...payload, accountId: subject };
    await sendNotification(context, autopayNoticeNotification, { subject, params });
  }),
  defineEventHandler(autopayDeclinedEvent, async (context, { subject, payload }) => {
    const params = { ...(await getRecipient(context.db, subject)), ...payload };
    await sendNotification(context, autopayDeclinedNotification, { subject, params });
  }),
  defineEventHandler(autopayNoticeRejectedEvent, (context, { subject }) =>
    notifyStaff(context, staffNoticeRejectedNotification, {
      subject,
      params: { accountId: subject },
    }),
  ),
];

export const paymentNotifications: NotificationTemplate<unknown>[] = [
  paymentNotification,
  staffReversalNotification,
  autopayStartedNotification,
  autopayNoticeNotification,
  autopayDeclinedNotification,
  staffNoticeRejectedNotification,
];

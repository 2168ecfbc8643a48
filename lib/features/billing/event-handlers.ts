import { z } from "zod";
import { getActorKey } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { defineEventHandler } from "@/lib/platform/events/domain-event";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import { accountHolderHandlers } from "./accounts/sync-account-holder";
import { counterReceiptNotification } from "./checkout/email-receipt";
import {
  autopayPausedEvent,
  autopayStoppedEvent,
  installmentRescheduledEvent,
  planRecordedEvent,
  receiptEmailedEvent,
} from "./events";
import { requestClosedHandler } from "./holds/close-customer-request";
import { ownPhoneChangedHandler } from "./holds/contact-preferences";
import {
  autopayPausedNotification,
  autopayStoppedNotification,
} from "./notifications/autopay-emails";
import {
  installmentRescheduledNotification,
  planCopyNotification,
} from "./notifications/plan-copy-email";
import { requestClosedNotification } from "./notifications/request-closed-email";
import { verificationAlertNotification } from "./notifications/verification-alert-email";

const ConsentAddress = z.object({ email: z.string() });

/** Autopay emails go to the user who gave the consent, who need not be the account's holder. */
async function getAutopayRecipient(
  { db }: AppContext<unknown>,
  accountId: string,
): Promise<string> {
  const { consent } = await db.autopay.findUniqueOrThrow({ where: { accountId } });
  return ConsentAddress.parse(consent).email;
}

export const billingNotifications = [
  planCopyNotification,
  installmentRescheduledNotification,
  requestClosedNotification,
  autopayStoppedNotification,
  autopayPausedNotification,
  verificationAlertNotification,
  counterReceiptNotification,
];

export const billingEventHandlers = [
  requestClosedHandler,
  ...accountHolderHandlers,
  ownPhoneChangedHandler,

  defineEventHandler(planRecordedEvent, (context, { subject }) =>
    sendNotification(context, planCopyNotification, { subject, params: { reference: subject } }),
  ),

  defineEventHandler(installmentRescheduledEvent, (context, { subject, payload }) => {
    const params = { ...payload, reference: subject, actor: getActorKey(context.actor) };
    return sendNotification(context, installmentRescheduledNotification, { subject, params });
  }),

  defineEventHandler(receiptEmailedEvent, (context, { subject, payload }) =>
    sendNotification(context, counterReceiptNotification, { subject, params: payload }),
  ),

  defineEventHandler(autopayStoppedEvent, async (context, { subject, payload }) => {
    const params = { to: await getAutopayRecipient(context, subject), reason: payload };
    await sendNotification(context, autopayStoppedNotification, { subject, params });
  }),

  defineEventHandler(autopayPausedEvent, async (context, { subject, payload }) => {
    if (!payload.notifiesCustomer) return;
    const params = { to: await getAutopayRecipient(context, subject) };
    await sendNotification(context, autopayPausedNotification, { subject, params });
  }),
];

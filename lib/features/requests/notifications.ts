import { z } from "zod";
import { CustomerRequestKind } from "@/lib/platform/db/generated/enums";
import { defineEventHandler } from "@/lib/platform/events/domain-event";
import { notifyStaff } from "@/lib/platform/notifications/send-notification";
import { defineNotification } from "@/lib/platform/notifications/template";
import { CUSTOMER_REQUEST_KIND_LABELS, getCustomerRequestPath } from "./create-customer-request";
import { requestOpenedEvent } from "./events";

/** Contains none of the customer's details. */
const requestOpenedNotification = defineNotification({
  name: "request_opened_email",
  category: "transactional",
  payload: z.object({
    to: z.string(),
    requestId: z.string(),
    reference: z.string(),
    kind: z.enum(CustomerRequestKind),
  }),
  render: ({ to, requestId, reference, kind }, { business, portalUrl }) => ({
    to,
    subject: `${kind === "urgent" ? "Urgent request" : "Request"} ${reference} is waiting: ${business.name}`,
    heading: `${CUSTOMER_REQUEST_KIND_LABELS[kind]} ${reference}`,
    paragraphs: ["A customer is waiting to hear from someone."],
    action: {
      label: "Open the request",
      url: new URL(getCustomerRequestPath(requestId), portalUrl).href,
    },
  }),
});

/** Contains no part of the conversation. */
export const chatReplyNotification = defineNotification({
  name: "chat_reply_email",
  category: "transactional",
  payload: z.object({ to: z.string() }),
  render: ({ to }, { business, portalUrl }) => ({
    to,
    subject: `You have a reply: ${business.name}`,
    heading: "We have replied in chat",
    paragraphs: ["Sign in to read our reply."],
    action: { label: "Open the chat", url: new URL("/chat", portalUrl).href },
  }),
});

export const requestsNotifications = [requestOpenedNotification, chatReplyNotification];

export const requestsEventHandlers = [
  defineEventHandler(requestOpenedEvent, (context, { subject, payload }) =>
    notifyStaff(context, requestOpenedNotification, {
      subject,
      params: { ...payload, reference: subject },
    }),
  ),
];

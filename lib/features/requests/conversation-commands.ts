import { hash } from "node:crypto";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { getActorKey, type Actor, type UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import { consumeRateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { SUCCESS, toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { MINUTE_MS } from "@/lib/shared/time/units";
import {
  CONVERSATION_KINDS,
  findOwnConversationRequest,
  isConversationKind,
  listChatMessages,
  type ChatMessage,
} from "./conversation-queries";
import { createCustomerRequest, type CustomerRequest } from "./create-customer-request";
import {
  requestChatSwitchedEvent,
  requestEscalatedEvent,
  requestMessageAddedEvent,
} from "./events";
import { chatReplyNotification } from "./notifications";

export const MAX_CHAT_MESSAGE_CHARS = 2000;

const CUSTOMER_MESSAGE_LIMIT = { max: 20, windowMs: 10 * MINUTE_MS };
const REPLY_EMAIL_LIMIT = { max: 1, windowMs: 30 * MINUTE_MS };

export type NewChatMessage = Pick<ChatMessage, "sender" | "text" | "accountId">;

/** Locks the row, so that closing the request and adding a message are serialized. */
async function lockRequest({ db }: CommandContext, id: string): Promise<CustomerRequest | null> {
  await db.$executeRaw`SELECT FROM "CustomerRequest" WHERE id = ${id} FOR NO KEY UPDATE`;
  return db.customerRequest.findUnique({ where: { id } });
}

async function lockOwnRequest(context: CommandContext<Actor>): Promise<CustomerRequest | null> {
  const request = await findOwnConversationRequest(context);
  return request && lockRequest(context, request.id);
}

/** Returns false if `nonce` and the text repeat an earlier message. */
async function insertMessage(
  { db, now, actor }: CommandContext<Actor>,
  message: NewChatMessage & { requestId: string; staffName?: string },
  nonce?: string,
): Promise<boolean> {
  const idempotencyKey =
    nonce && hash("sha256", JSON.stringify([getActorKey(actor), nonce, message.text]), "base64url");
  const { count } = await db.chatMessage.createMany({
    data: { ...message, idempotencyKey, at: new Date(now) },
    skipDuplicates: true,
  });
  return count === 1;
}

async function escalateRequest(context: CommandContext, request: CustomerRequest): Promise<void> {
  if (request.kind === "urgent") return;
  await context.db.customerRequest.update({ where: { id: request.id }, data: { kind: "urgent" } });
  await emitEvent(context, requestEscalatedEvent, { subject: request.reference, payload: {} });
}

/** Omits the longest prefix of `messages` that is a contiguous part of `stored`, but never the last message. */
function omitStoredMessages(messages: NewChatMessage[], stored: ChatMessage[]): NewChatMessage[] {
  const prefixLengths = stored.map((_message, start) =>
    messages.findIndex(
      ({ sender, text }, index) =>
        index === messages.length - 1 ||
        stored[start + index]?.sender !== sender ||
        stored[start + index]?.text !== text,
    ),
  );
  return messages.slice(Math.max(0, ...prefixLengths));
}

/**
 * Stores `messages` in the actor's open conversation, or in a new one, and returns its reference.
 * The caller holds the actor's `requests:` lock key. An `urgent` request leaves the assistant
 * available, so that the customer can still book.
 */
export async function openConversation(
  context: CommandContext<Actor>,
  fields: Omit<Parameters<typeof createCustomerRequest>[1], "actor">,
  messages: NewChatMessage[],
): Promise<string> {
  const { db } = context;
  const at = new Date(context.now);
  const actor = getActorKey(context.actor);
  const previous = await lockOwnRequest(context);
  const open = previous?.closedAt === null ? previous : null;
  await db.customerRequest.updateMany({
    where: { actor, kind: { in: CONVERSATION_KINDS }, leftChatAt: null },
    data: { leftChatAt: at },
  });
  const request = open ?? (await createCustomerRequest(context, { ...fields, actor }));
  if (open) {
    if (fields.kind === "urgent") await escalateRequest(context, open);
    await emitEvent(context, requestMessageAddedEvent, {
      subject: open.reference,
      payload: { sender: "customer" },
    });
  }
  await db.customerRequest.update({
    where: { id: request.id },
    data: {
      leftChatAt: fields.kind === "urgent" ? at : null,
      accountId: fields.accountId ?? undefined,
      details: fields.kind === "urgent" ? fields.details : undefined,
    },
  });
  const stored = open ? await listChatMessages(context, open.id) : [];
  await db.chatMessage.createMany({
    data: omitStoredMessages(messages, stored).map((message) => ({
      ...message,
      at,
      requestId: request.id,
    })),
  });
  return request.reference;
}

interface CustomerMessageInput {
  /** Already masked. */
  text: string;
  nonce?: string;
  /** Escalates the request, and adds the emergency message to the conversation. */
  isUrgent: boolean;
}

/** Fails with `RECORD_CHANGED` if the actor has no open conversation. */
export function addCustomerMessage(
  rootContext: RootContext<Actor>,
  { text, nonce, isUrgent }: CustomerMessageInput,
): Promise<Result<{ reference: string }>> {
  return executeCommand(rootContext, async (context): Promise<Result<{ reference: string }>> => {
    const request = await lockOwnRequest(context);
    if (request?.closedAt !== null)
      return toFailure(
        "RECORD_CHANGED",
        "Our staff have closed this conversation, so that was not sent.",
      );
    const { id: requestId, reference } = request;
    const message = { requestId, sender: "customer", text, accountId: null } as const;
    if (!(await insertMessage(context, message, nonce))) return toSuccess({ reference });
    const limit = { ...CUSTOMER_MESSAGE_LIMIT, key: `chat-messages:${request.actor}` };
    if (!(await consumeRateLimit(context.db, limit, context.now)))
      return toFailure(
        "RATE_LIMITED",
        "That was not sent, because you have sent many messages. Try again in a few minutes.",
      );
    await emitEvent(context, requestMessageAddedEvent, {
      subject: reference,
      payload: { sender: "customer" },
    });
    if (isUrgent) {
      const { emergencyMessage } = await getSettings(context);
      await insertMessage(context, { ...message, sender: "assistant", text: emergencyMessage });
      await escalateRequest(context, request);
    }
    return toSuccess({ reference });
  });
}

interface StaffReplyInput {
  text: string;
  nonce: string;
  /** Shows the reply only while the customer is verified for the request's account. */
  isAboutAccount?: boolean;
}

export function addStaffReply(
  rootContext: RootContext<UserActor>,
  requestId: string,
  { text, nonce, isAboutAccount }: StaffReplyInput,
): Promise<Result> {
  return executeCommand(rootContext, async (context): Promise<Result> => {
    const request = await lockRequest(context, requestId);
    if (!request || !isConversationKind(request.kind))
      return toFailure("NOT_FOUND", "There is no such conversation.");
    if (isAboutAccount && request.accountId === null)
      return toFailure("BAD_REQUEST", "They have not verified an account, so that was not sent.");
    const message = {
      ...{ requestId, text, staffName: getStaffDisplayName(context.actor) },
      sender: "staff",
      accountId: isAboutAccount ? request.accountId : null,
    } as const;
    if (!(await insertMessage(context, message, nonce))) return SUCCESS;
    // The failure rolls the insert back. It comes second, so that a repeat succeeds after closing.
    if (request.closedAt)
      return toFailure(
        "RECORD_CHANGED",
        `${request.closedBy ?? "Someone"} closed this first. Your reply was not sent.`,
      );
    const subject = request.reference;
    await emitEvent(context, requestMessageAddedEvent, { subject, payload: { sender: "staff" } });
    const limit = { ...REPLY_EMAIL_LIMIT, key: `chat-reply-emails:${requestId}` };
    if (request.email !== null && (await consumeRateLimit(context.db, limit, context.now)))
      await sendNotification(context, chatReplyNotification, {
        subject,
        params: { to: request.email },
      });
    return SUCCESS;
  });
}

/** Sets whether chat shows the assistant or the actor's newest conversation. */
export function setChatRecipient(
  rootContext: RootContext<Actor>,
  recipient: "assistant" | "staff",
): Promise<Result> {
  return executeCommand(rootContext, async (context): Promise<Result> => {
    const request = await lockOwnRequest(context);
    if (!request) return toFailure("NOT_FOUND", "You have no conversation with our staff.");
    if ((request.leftChatAt === null) === (recipient === "staff")) return SUCCESS;
    const limit = { ...CUSTOMER_MESSAGE_LIMIT, key: `chat-switches:${request.actor}` };
    // Each switch stores an event, and events are never pruned.
    if (recipient === "staff" && !(await consumeRateLimit(context.db, limit, context.now)))
      return toFailure("RATE_LIMITED", "You have switched many times. Try again in a few minutes.");
    await context.db.customerRequest.update({
      where: { id: request.id },
      data: { leftChatAt: recipient === "staff" ? null : new Date(context.now) },
    });
    if (!request.closedAt)
      await emitEvent(context, requestChatSwitchedEvent, {
        subject: request.reference,
        payload: { recipient },
      });
    return SUCCESS;
  });
}

import { getActorKey, type Actor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { Prisma, type ChatMessage } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import type { CustomerRequest, CustomerRequestKind } from "./create-customer-request";

export type { ChatMessage };

/** The kinds of customer request that hold a conversation with staff. */
export const CONVERSATION_KINDS = ["chat", "urgent"] satisfies CustomerRequestKind[];

export type Conversation = CustomerRequest & { messages: ChatMessage[] };

export function isConversationKind(kind: CustomerRequestKind): boolean {
  return CONVERSATION_KINDS.some((each) => each === kind);
}

/** The actor's newest conversation. No older one is open. */
export function findOwnConversationRequest({
  db,
  actor,
}: AppContext): Promise<CustomerRequest | null> {
  return db.customerRequest.findFirst({
    where: { actor: getActorKey(actor), kind: { in: CONVERSATION_KINDS } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
}

/** For staff: it checks no ownership and redacts nothing. */
export function listChatMessages({ db }: AppContext, requestId: string): Promise<ChatMessage[]> {
  return db.chatMessage.findMany({ where: { requestId }, orderBy: { id: "asc" } });
}

/** Redacts each message about an account other than `verifiedAccountId`. */
export async function findOwnConversation(
  context: AppContext,
  verifiedAccountId: string | null,
): Promise<Conversation | null> {
  const request = await findOwnConversationRequest(context);
  if (!request) return null;
  const messages = (await listChatMessages(context, request.id)).map((message) =>
    message.accountId === null || message.accountId === verifiedAccountId
      ? message
      : {
          ...message,
          text: "(Hidden for your privacy. To read it, confirm who you are under Billing.)",
        },
  );
  return { ...request, messages };
}

/** Changes when the actor's conversation gets a message or is closed. */
export async function getOwnConversationVersion(context: AppContext): Promise<string> {
  const request = await findOwnConversationRequest(context);
  if (!request) return "";
  const messageCount = await context.db.chatMessage.count({ where: { requestId: request.id } });
  return formatConversationVersion(request, messageCount);
}

export function formatConversationVersion(request: CustomerRequest, messageCount: number): string {
  return `${request.reference}:${messageCount}:${request.closedAt ? "closed" : "open"}`;
}

/** True if chat is off, or shows a conversation. One pool query, because every chat turn makes it. */
export async function isAssistantSuspended({ db, actor }: RootContext<Actor>): Promise<boolean> {
  const { rowCount } = await runPoolQuery(
    db,
    Prisma.sql`SELECT FROM "Settings" WHERE value->>'isChatEnabled' = 'false'
      UNION ALL SELECT FROM "CustomerRequest"
      WHERE actor = ${getActorKey(actor)} AND kind IN ('chat', 'urgent') AND "leftChatAt" IS NULL`,
  );
  return rowCount !== 0;
}

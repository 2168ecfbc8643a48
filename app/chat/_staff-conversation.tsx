import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import {
  formatConversationVersion,
  MAX_CHAT_MESSAGE_CHARS,
  type Conversation,
} from "@/lib/features/requests";
import { describeChatDisabled } from "@/lib/platform/settings/business-settings";
import { ConversationPoller } from "./_conversation-poller";
import { MessageBubble } from "./_message-bubble";

const REFRESH_SECONDS = 5;

function RecipientButton({
  recipient,
  children,
}: {
  recipient: "assistant" | "staff";
  children: string;
}): ReactNode {
  return (
    <PostForm action="/api/chat/recipient" hidden={{ recipient }}>
      <button className="link py-2">{children}</button>
    </PostForm>
  );
}

function LiveUpdates({ conversation }: { conversation: Conversation }): ReactNode {
  const version = formatConversationVersion(conversation, conversation.messages.length);
  return !conversation.closedAt && <ConversationPoller version={version} />;
}

function MessageList({ messages }: Conversation): ReactNode {
  return (
    <div role="log">
      <ol aria-label="Conversation" className="space-y-3">
        {messages.map(({ id, sender, text }, index) => (
          <MessageBubble
            key={id}
            by={sender}
            id={index === messages.length - 1 ? "latest" : undefined}
          >
            {text}
          </MessageBubble>
        ))}
      </ol>
    </div>
  );
}

/** Without JavaScript the page reloads while it awaits a reply, and hides the form, whose text a reload would erase. */
function ReplyForm({
  conversation,
  call,
}: {
  conversation: Conversation;
  call: PageContext;
}): ReactNode {
  const { query, form, context } = call;
  const isOpen = !conversation.closedAt;
  const isReloading =
    isOpen && !form && !query.write && conversation.messages.at(-1)?.sender !== "staff";
  // A URL that differs only in its fragment would not be loaded again.
  const reloadPath = `/chat?at=${context.now}#latest`;
  return (
    <>
      <PostForm
        action={isOpen ? "/api/chat/messages" : "/api/runtime/chat"}
        hidden={{ nonce: nanoid() }}
        className={`flex gap-2 ${isReloading ? "noscript:hidden" : ""}`}
      >
        <input
          id="message"
          name="message"
          aria-label="Your message"
          placeholder={isOpen ? "Write to our staff" : "Type a message"}
          defaultValue={form?.values.message}
          required
          maxLength={MAX_CHAT_MESSAGE_CHARS}
          autoComplete="off"
          className="input"
        />
        <button className="button whitespace-nowrap">Send</button>
      </PostForm>
      {isReloading && (
        <noscript
          dangerouslySetInnerHTML={{
            __html: `<meta http-equiv="refresh" content="${REFRESH_SECONDS};url=${reloadPath}">`,
          }}
        />
      )}
      {isOpen && (
        <a
          href={isReloading ? "/chat?write=1#latest" : reloadPath}
          className="button-plain hidden noscript:inline-flex"
        >
          {isReloading ? "Stop updating and write" : "Check for replies"}
        </a>
      )}
    </>
  );
}

/** The page while chat is off or shows a conversation with staff. Null if it shows the assistant. */
export function renderStaffChatScreen(
  call: PageContext,
  conversation: Conversation | null,
): Screen | null {
  const { business } = call;
  if (!business.isChatEnabled) {
    return {
      title: "Chat",
      lead: `${describeChatDisabled(business)} ${business.emergencyMessage}`,
      width: "chat",
      content: conversation && (
        <>
          <MessageList {...conversation} />
          <LiveUpdates conversation={conversation} />
        </>
      ),
    };
  }
  if (conversation?.leftChatAt !== null) return null;
  return {
    title: "Chat with our staff",
    lead: business.emergencyMessage,
    width: "chat",
    content: (
      <>
        <MessageList {...conversation} />
        <p role="status" className="text-sm text-muted">
          {conversation.closedAt
            ? "Our staff have closed this conversation. What you type now goes to the assistant."
            : "What you type goes to our staff. They reply here during opening hours, and we email you when they do."}{" "}
          Reference: {conversation.reference}
        </p>
        <ReplyForm conversation={conversation} call={call} />
        <RecipientButton recipient="assistant">Back to the assistant</RecipientButton>
        <LiveUpdates conversation={conversation} />
      </>
    ),
  };
}

/** Beside the assistant: links to a conversation that is open or has an unread reply. */
export function StaffChatNotice({
  conversation,
}: {
  conversation: Conversation | null;
}): ReactNode {
  if (!conversation?.leftChatAt) return null;
  const { leftChatAt, closedAt, messages } = conversation;
  const unreadReply = messages.findLast(({ sender, at }) => sender === "staff" && at >= leftChatAt);
  if (closedAt && !unreadReply) return null;
  return (
    <Notice>
      <p role="status" className="line-clamp-4 whitespace-pre-line">
        {unreadReply ? (
          <>
            Our staff replied: <bdi>{unreadReply.text}</bdi>
          </>
        ) : (
          "Our staff have your request."
        )}
      </p>
      <RecipientButton recipient="staff">Open the conversation</RecipientButton>
      <LiveUpdates conversation={conversation} />
    </Notice>
  );
}

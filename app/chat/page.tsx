import { definePage } from "@/app/_server/define-page";
import {
  findAccount,
  formatAccountName,
  getVerifiedAccountId,
  toExpectedGrants,
} from "@/lib/features/billing";
import { findOwnConversation } from "@/lib/features/requests";
import { MessageBubble } from "./_message-bubble";
import { MessageForm } from "./_message-form";
import { renderHistory, renderReplies } from "./_render-replies";
import { QuickReplies, ReplyScreen } from "./_reply-choices";
import { renderStaffChatScreen, StaffChatNotice } from "./_staff-conversation";

const SUGGESTIONS = [
  "Book an appointment",
  "My appointments",
  "Opening hours",
  "My bill",
  "Talk to a person",
];

export default definePage({ access: "customer" }, async (call) => {
  const { app, actor, business, context } = call;
  const session = await app.runtime.view(actor);
  const conversation = await findOwnConversation(context, getVerifiedAccountId(session));
  const staffScreen = renderStaffChatScreen(call, conversation);
  if (staffScreen) return staffScreen;
  const accountId = getVerifiedAccountId(session);
  const [history, replies, account] = await Promise.all([
    renderHistory(call, session),
    renderReplies(call, session),
    accountId === null ? null : findAccount(context, accountId),
  ]);
  const { quickReplies = [] } = session.result;
  const hasError = [session.interimReply, session.result].some(
    (reply) => reply?.status === "error",
  );
  const suggestions =
    quickReplies.length === 0 && (hasError || !session.pending) ? SUGGESTIONS : [];
  const firstNewIndex = history.findLastIndex(({ by }) => by === "customer") + 1;
  const newTexts = [...history.slice(firstNewIndex), ...replies].map(({ text }) => text);
  // The choices scroll inside a lower box if several messages need the room above them.
  const choicesHeightClass = newTexts.length > 1 ? "max-h-[33dvh]" : "max-h-[44dvh]";
  const lead = `This assistant is automatic. ${business.emergencyMessage}`;
  return {
    title: "Chat",
    lead,
    isFullBleed: true,
    content: (
      <div
        data-chat
        className="mx-auto flex min-h-0 w-full max-w-3xl flex-1 flex-col gap-2 px-4 py-2 sm:gap-3 sm:px-6 sm:py-4"
      >
        <div className="flex items-center gap-3">
          <h1 className="shrink-0 text-lg font-semibold tracking-tight sm:text-2xl">Chat</h1>
          <p data-lead className="text-xs text-muted sm:text-sm">
            {lead}
          </p>
        </div>
        {/* A reversed column opens scrolled to its end, without JavaScript. */}
        <div
          role="region"
          aria-label="Messages"
          tabIndex={0}
          className="relative -mx-1 flex min-h-0 flex-1 flex-col-reverse overflow-y-auto px-1"
        >
          <ol aria-label="Conversation" className="relative shrink-0 space-y-2 sm:space-y-3">
            {history.length === 0 && replies.length === 0 && (
              <MessageBubble by="assistant">
                Hello. I can book, reschedule or cancel an appointment, or help with a bill.
              </MessageBubble>
            )}
            {history.slice(0, firstNewIndex).map(({ by, text }, index) => (
              <MessageBubble key={index} by={by} isEarlier>
                {text}
              </MessageBubble>
            ))}
            {/* As a fragment target, it starts reading at the new replies and scrolls to their end. */}
            <li id="latest" aria-hidden className="absolute bottom-0 mb-0" />
            {newTexts.map((text, index) => (
              <MessageBubble key={index} by="assistant">
                {text}
              </MessageBubble>
            ))}
            <li
              key={session.result.requestId}
              className={`relative -mx-1 space-y-2 overflow-y-auto px-1 empty:hidden sm:max-h-[54dvh] ${choicesHeightClass}`}
            >
              <QuickReplies labels={quickReplies} accountId={account?.id} />
              {replies.map((reply, index) => (
                <ReplyScreen key={index} {...reply} />
              ))}
              <QuickReplies labels={suggestions} accountId={account?.id} />
            </li>
          </ol>
        </div>
        <StaffChatNotice conversation={conversation} />
        {account && (
          <p className="text-sm text-muted">
            Billing account: <bdi>{formatAccountName(account)}</bdi>
          </p>
        )}
        <MessageForm
          accountId={account?.id}
          expectedGrants={toExpectedGrants(accountId)}
          announcement={newTexts.join(" ")}
          turn={session.result.requestId}
        />
      </div>
    ),
  };
});

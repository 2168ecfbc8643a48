import type { ReactNode } from "react";
import { PostForm } from "@/app/_components/post-form";
import type { RenderedReply } from "./_render-replies";

/** Each button sends its label as a message. */
export function QuickReplies({
  labels,
  accountId,
}: {
  labels: string[];
  accountId?: string;
}): ReactNode {
  if (labels.length === 0) return null;
  return (
    <PostForm action="/api/runtime/chat" hidden={{ accountId }} className="flex flex-wrap gap-2">
      {labels.map((label) => (
        <button key={label} name="message" value={label} className="chip text-left max-sm:px-3">
          {label}
        </button>
      ))}
    </PostForm>
  );
}

/** The screen that the reply's form page would show, in chat's compact layout. */
export function ReplyScreen({ text, screen }: RenderedReply): ReactNode {
  if (!screen) return null;
  return (
    <div className="chat-screen">
      <div className="order-first flex flex-wrap items-baseline gap-x-3">
        <h2 className={text === `${screen.title}.` ? "sr-only" : "text-base"}>{screen.title}</h2>
        {screen.lead !== text && <p className="text-sm text-muted">{screen.lead}</p>}
      </div>
      {screen.content}
    </div>
  );
}

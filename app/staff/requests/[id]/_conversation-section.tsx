import { nanoid } from "nanoid";
import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { RecordSection } from "@/app/staff/inbox/_record-parts";
import {
  getCustomerRequestPath,
  MAX_CHAT_MESSAGE_CHARS,
  type ChatMessage,
  type CustomerRequestRecord,
} from "@/lib/features/requests";

const SENDER_CLASSES = {
  customer: "bg-paper",
  assistant: "ml-auto border border-line text-muted",
  staff: "ml-auto bg-accent-soft",
};

interface Props {
  request: CustomerRequestRecord;
  messages: ChatMessage[];
  formatTime: (instant: number) => string;
  form: FormState | null;
  /** The path that opens after a reply. */
  next: string;
}

function ReplyForm({ request, form, next }: Props): ReactNode {
  return (
    <PostForm
      action={`/api${getCustomerRequestPath(request.id)}/messages`}
      hidden={{ next, nonce: nanoid() }}
      className="space-y-2"
    >
      <Field
        name="text"
        label="Reply"
        required
        rows={2}
        maxLength={MAX_CHAT_MESSAGE_CHARS}
        form={form}
        className="min-h-14"
      />
      {request.account && (
        <label className="flex min-h-6 items-center gap-2">
          <input
            type="checkbox"
            name="isAboutAccount"
            defaultChecked={form?.values.isAboutAccount !== undefined}
            className="size-4 shrink-0 accent-accent"
          />
          About their bill: show it only while they are verified
        </label>
      )}
      <button className="button w-full">Send reply</button>
    </PostForm>
  );
}

export function ConversationSection(props: Props): ReactNode {
  const { request, messages, formatTime, form } = props;
  const senderNames = { customer: request.name, assistant: "Assistant", staff: "Staff" };
  return (
    <RecordSection title="Conversation">
      {messages.length === 0 && <p className="text-muted">There are no messages.</p>}
      {/* A reversed column starts scrolled to the newest message, without a script. */}
      <div
        role="log"
        aria-label="Messages"
        tabIndex={0}
        className="flex max-h-96 flex-col-reverse overflow-y-auto"
      >
        <ol className="space-y-2">
          {messages.map(({ id, sender, staffName, text, at }) => (
            <li
              key={id}
              className={`w-fit max-w-[90%] rounded-lg px-3 py-1.5 ${SENDER_CLASSES[sender]}`}
            >
              <p className="text-xs text-muted">
                <bdi>{staffName ?? senderNames[sender]}</bdi> · {formatTime(at.getTime())}
              </p>
              <p className="whitespace-pre-line">
                <bdi>{text}</bdi>
              </p>
            </li>
          ))}
        </ol>
      </div>
      {request.leftChatAt && !request.closedAt && (
        <p className="text-muted">They are using the assistant. Chat tells them when you reply.</p>
      )}
      <PinnedForm>
        {(!request.closedAt || form?.values.text !== undefined) && <ReplyForm {...props} />}
      </PinnedForm>
    </RecordSection>
  );
}

import type { ReactNode } from "react";

const SENDER_CLASSES = {
  customer: "ml-auto rounded-br-md bg-accent text-white",
  assistant: "rounded-bl-md border border-line bg-white",
  staff: "rounded-bl-md bg-accent-soft",
};

export function MessageBubble({
  by,
  id,
  isEarlier,
  children,
}: {
  by: keyof typeof SENDER_CLASSES;
  id?: string;
  /** Mutes an assistant's message that precedes the customer's last one. */
  isEarlier?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <li
      id={id}
      className={`w-fit max-w-[85%] scroll-mt-6 rounded-2xl px-4 py-2 whitespace-pre-line max-sm:text-sm ${SENDER_CLASSES[by]} ${isEarlier && by === "assistant" ? "text-muted" : ""}`}
    >
      {by === "staff" ? (
        <span className="block text-xs font-semibold">Our staff</span>
      ) : (
        <span className="sr-only">
          {by === "customer" ? "You: " : `Assistant${isEarlier ? ", earlier" : ""}: `}
        </span>
      )}
      {/* An answer is English, even if it starts with a right-to-left name. */}
      <bdi dir={by === "assistant" ? "ltr" : undefined}>{children}</bdi>
    </li>
  );
}

"use client";

import { useRouter } from "next/navigation";
import {
  useEffect,
  useRef,
  useState,
  useTransition,
  type ReactNode,
  type SubmitEvent,
} from "react";

const CHAT_API_PATH = "/api/runtime/chat";

/** Duplicates the server's limit, because importing it would add zod to the client bundle. */
const MAX_MESSAGE_CHARS = 2000;

interface Props {
  /** The text of the latest reply, for screen readers. */
  announcement: string;
  /** Changes on each render, which triggers the scroll effect. */
  turn: string;
  /** The displayed billing account, for a form post. */
  accountId?: string;
  /** The same account, for a JSON request. */
  expectedGrants?: Record<string, string>;
}

/** A plain form. With JavaScript it posts by `fetch`, shows a busy state and announces the reply. */
export function MessageForm({ announcement, turn, accountId, expectedGrants }: Props): ReactNode {
  const router = useRouter();
  const input = useRef<HTMLInputElement>(null);
  const [isBusy, startTransition] = useTransition();
  const [errorMessage, setErrorMessage] = useState("");

  useEffect(() => {
    document.getElementById("latest")?.scrollIntoView({ block: "nearest" });
  }, [turn]);

  async function sendMessage(field: HTMLInputElement): Promise<void> {
    const body = JSON.stringify({ message: field.value, expectedGrants });
    const response = await fetch(CHAT_API_PATH, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    }).catch(() => null);
    if (!response?.ok) {
      const errorBody = (await response?.json().catch(() => null)) as
        { error?: { message: string } } | null | undefined;
      setErrorMessage(
        errorBody?.error?.message ?? "That wasn't sent. Check your connection, and send it again.",
      );
      return;
    }
    setErrorMessage("");
    field.value = "";
    startTransition(() => {
      router.refresh();
    });
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const field = input.current;
    if (field && !isBusy) startTransition(() => sendMessage(field));
  }

  return (
    <form
      method="post"
      action={CHAT_API_PATH}
      onSubmit={handleSubmit}
      aria-busy={isBusy}
      className="space-y-1"
    >
      {accountId && <input type="hidden" name="accountId" value={accountId} />}
      <p role="status" className={isBusy ? "text-sm text-muted" : "sr-only"}>
        {isBusy ? "Working on it…" : announcement}
      </p>
      <p role="alert" className="text-sm font-semibold text-danger empty:hidden">
        {errorMessage}
      </p>
      <div className="flex gap-2">
        <input
          ref={input}
          name="message"
          aria-label="Your message"
          placeholder="Type a message"
          required
          maxLength={MAX_MESSAGE_CHARS}
          readOnly={isBusy}
          autoComplete="off"
          className="input"
        />
        <button className="button whitespace-nowrap">Send</button>
      </div>
    </form>
  );
}

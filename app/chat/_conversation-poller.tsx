"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

const POLL_INTERVAL_MS = 2000;

async function fetchVersion(): Promise<unknown> {
  const response = await fetch("/api/chat/version").catch(() => null);
  const body: unknown = response?.ok && (await response.json().catch(() => null));
  return typeof body === "object" && body !== null && "version" in body ? body.version : undefined;
}

/** Renders the page again when the conversation with staff no longer has `version`. */
export function ConversationPoller({ version }: { version: string }): null {
  const router = useRouter();
  useEffect(() => {
    document.getElementById("latest")?.scrollIntoView({ block: "nearest" });
    let isInFlight = false;
    async function pollVersion(): Promise<void> {
      if (document.hidden || isInFlight) return;
      isInFlight = true;
      const currentVersion = await fetchVersion();
      isInFlight = false;
      if (currentVersion !== undefined && currentVersion !== version) router.refresh();
    }
    const timer = setInterval(() => void pollVersion(), POLL_INTERVAL_MS);
    return () => {
      clearInterval(timer);
    };
  }, [router, version]);
  return null;
}

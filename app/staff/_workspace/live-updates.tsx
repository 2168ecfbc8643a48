"use client";

import { usePathname, useRouter } from "next/navigation";
import { createContext, use, useState, type ReactNode } from "react";
import useSWR from "swr";
import { pollChanges, type ConnectionState, type LiveState } from "./poll-changes";

const POLL_INTERVAL_MS = 2_000;

const LiveContext = createContext<{ inboxLabel: string | null; connection: ConnectionState }>({
  inboxLabel: null,
  connection: "connected",
});

interface Props {
  /** The state when the server rendered the page. Each render supplies a new object. */
  rendered: LiveState;
  maxInboxCount: number;
  isLive: boolean;
  children: ReactNode;
}

/** Polls while the tab is visible, and refreshes the page after a change if `isLive` is set. */
export function LiveUpdatesProvider({
  rendered,
  maxInboxCount,
  isLive,
  children,
}: Props): ReactNode {
  const router = useRouter();
  const [polled, setPolled] = useState({ rendered, state: rendered });
  const [connection, setConnection] = useState<ConnectionState>("connected");
  // A newer render supersedes the polls that followed an older one.
  const state = polled.rendered === rendered ? polled.state : rendered;
  useSWR(
    "live-updates",
    async () => {
      const result = await pollChanges(state);
      setPolled({ rendered, state: result });
      setConnection(result.connection);
      // Only after a successful poll: Next replaces the page if a refresh fails.
      if (isLive && result.hasChanged) router.refresh();
    },
    {
      refreshInterval: POLL_INTERVAL_MS,
      refreshWhenOffline: true,
      revalidateOnMount: false,
      dedupingInterval: 0,
      focusThrottleInterval: POLL_INTERVAL_MS,
    },
  );
  const { inboxCount } = state;
  const label = inboxCount >= maxInboxCount ? `${maxInboxCount - 1}+` : String(inboxCount);
  return (
    <LiveContext value={{ inboxLabel: inboxCount > 0 ? label : null, connection }}>
      {children}
    </LiveContext>
  );
}

export function InboxCount(): ReactNode {
  const { inboxLabel } = use(LiveContext);
  return (
    inboxLabel && (
      <span className="ml-auto min-w-5 rounded-full bg-accent px-1.5 text-center text-xs leading-5 font-semibold text-white tabular-nums">
        {inboxLabel}
        <span className="sr-only"> open</span>
      </span>
    )
  );
}

export function ConnectionStatus(): ReactNode {
  const { connection } = use(LiveContext);
  const pathname = usePathname();
  return (
    <div aria-live="polite" className="basis-full lg:basis-auto">
      {connection !== "connected" && (
        <p className="rounded-lg bg-caution-soft px-2.5 py-2 text-xs text-caution">
          {connection === "offline" ? (
            "No connection. This page may be out of date."
          ) : (
            <>
              You are signed out, so this page may be out of date.{" "}
              <a
                href={`/sign-in?next=${encodeURIComponent(pathname)}`}
                className="font-medium underline"
              >
                Sign in
              </a>
            </>
          )}
        </p>
      )}
    </div>
  );
}

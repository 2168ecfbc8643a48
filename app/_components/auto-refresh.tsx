"use client";

import { useRouter } from "next/navigation";
import { useEffect, type ReactNode } from "react";

/** Polls with `router.refresh`, or with a meta refresh if JavaScript is disabled. */
export function AutoRefresh({ everySeconds }: { everySeconds: number }): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => {
      // Next falls back to a full navigation if a refresh fails, which loses the page offline.
      if (!document.hidden && navigator.onLine) router.refresh();
    }, everySeconds * 1000);
    return () => {
      clearInterval(timer);
    };
  }, [router, everySeconds]);
  return (
    <noscript
      dangerouslySetInnerHTML={{
        __html: `<meta http-equiv="refresh" content="${everySeconds * 2}">`,
      }}
    />
  );
}

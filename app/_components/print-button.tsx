"use client";

import { useSyncExternalStore, type ReactNode } from "react";

const subscribeNoop = (): (() => void) => () => undefined;

/** Rendered only on the client, because printing requires JavaScript. */
export function PrintButton({ className = "button-plain" }: { className?: string }): ReactNode {
  const isLive = useSyncExternalStore(
    subscribeNoop,
    () => true,
    () => false,
  );
  if (!isLive) return null;
  const print = (): void => {
    window.print();
  };
  return (
    <button type="button" onClick={print} className={`${className} print:hidden`}>
      Print
    </button>
  );
}

"use client";

import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";

/**
 * Wraps a form on a live page. From its first input or submission it ignores new renders, which
 * would otherwise pair what was typed with a newer `version` or idempotency key. Give it the
 * record's id as `key`.
 */
export function PinnedForm({ children }: { children: ReactNode }): ReactNode {
  // A rejected submission's values are in a cookie that expires, so a later render would lose them.
  const isRejected = useSearchParams().has("form");
  const [pinnedChildren, setPinnedChildren] = useState<ReactNode>(isRejected ? children : null);
  const pin = (): void => {
    setPinnedChildren((pinned) => pinned ?? children);
  };
  return (
    <div className="contents" onInput={pin} onSubmit={pin}>
      {pinnedChildren ?? children}
    </div>
  );
}

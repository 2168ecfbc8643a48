"use client";

import { useEffect, useRef, type ReactNode } from "react";

/** Scrolls `children` into view when `isActive` is set, without moving the focus. */
export function ScrollIntoView({
  isActive,
  children,
}: {
  isActive: boolean;
  children: ReactNode;
}): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isActive) ref.current?.scrollIntoView({ block: "nearest" });
  }, [isActive]);
  return (
    <div ref={ref} className="scroll-mb-4 space-y-3">
      {children}
    </div>
  );
}

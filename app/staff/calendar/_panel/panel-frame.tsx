"use client";

import { X } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useEffect, useRef, type ReactNode } from "react";

interface Props {
  title: string;
  subtitle?: ReactNode;
  closePath: string;
  children: ReactNode;
}

/** A non-modal panel. It takes the focus on mount, and restores it on unmount. */
export function PanelFrame({ title, subtitle, closePath, children }: Props): ReactNode {
  const router = useRouter();
  const panelRef = useRef<HTMLElement>(null);

  useEffect(() => {
    const panel = panelRef.current;
    const opener = document.activeElement;
    // The user may have focused a field before hydration.
    if (!panel?.contains(opener))
      (panel?.querySelector<HTMLElement>("[data-initial-focus]") ?? panel)?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  useEffect(() => {
    const closeOnEscape = ({ key, target }: KeyboardEvent): void => {
      // An open list box or dialog handles the key itself.
      const isHandled =
        target instanceof Element && target.closest("[aria-expanded=true], [role=dialog]");
      if (key === "Escape" && !isHandled) router.push(closePath, { scroll: false });
    };
    window.addEventListener("keydown", closeOnEscape, { capture: true });
    return () => {
      window.removeEventListener("keydown", closeOnEscape, { capture: true });
    };
  }, [router, closePath]);

  return (
    <section
      ref={panelRef}
      tabIndex={-1}
      aria-labelledby="panel-title"
      className="flex h-full min-h-0 w-full flex-col bg-white text-sm outline-none"
    >
      <div className="flex items-start gap-2 border-b border-line px-4 py-3">
        <div className="min-w-0 flex-1 space-y-1">
          <h2 id="panel-title" className="text-base">
            {title}
          </h2>
          {subtitle && <p className="text-muted">{subtitle}</p>}
        </div>
        <Link
          href={closePath}
          prefetch={false}
          scroll={false}
          aria-label="Close panel"
          className="grid size-8 place-items-center rounded-md text-muted hover:bg-paper hover:text-ink"
        >
          <X aria-hidden className="size-4" />
        </Link>
      </div>
      <div className="relative min-h-0 flex-1 space-y-4 overflow-y-auto p-4">{children}</div>
    </section>
  );
}

import type { ReactNode } from "react";

/** Replaces an empty list. `children` describe the next action. */
export function EmptyState({
  title,
  children,
}: {
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="card space-y-3 py-10 text-center sm:py-12">
      <p className="text-lg font-semibold">{title}</p>
      <div className="space-y-4 text-muted">{children}</div>
    </div>
  );
}

import type { ReactNode } from "react";

/** An action of a table row. `rowLabel` completes its accessible name. */
export function RowLink({
  href,
  label,
  rowLabel,
}: Record<"href" | "label" | "rowLabel", string>): ReactNode {
  return (
    <a
      href={href}
      aria-label={`${label} ${rowLabel}`}
      className="link inline-block min-h-6 min-w-6 text-sm/6 whitespace-nowrap"
    >
      {label}
    </a>
  );
}

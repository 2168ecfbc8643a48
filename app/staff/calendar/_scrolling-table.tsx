import type { ReactNode } from "react";

/** Indexed by column count. Tailwind detects only literal class names. */
const MIN_WIDTH_CLASSES = [
  "",
  "",
  "min-w-80",
  "min-w-112",
  "min-w-144",
  "min-w-176",
  "min-w-208",
  "min-w-232",
];

/** Scrolls horizontally on narrow screens, and fits the page width in print. */
export function ScrollingTable({
  label,
  columns,
  children,
}: {
  label: string;
  columns: number;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto rounded-xl border border-line bg-white shadow-xs print:overflow-visible print:rounded-none print:shadow-none"
    >
      {/* `h-px` gives the table an explicit height, so `h-full` works inside its cells. */}
      <table
        className={`h-px w-full table-fixed border-separate border-spacing-0 text-sm [print-color-adjust:exact] print:min-w-0 print:text-[10px] ${MIN_WIDTH_CLASSES[columns] ?? "min-w-max [&_th[scope=col]:not(:first-child)]:w-32 print:[&_th[scope=col]:not(:first-child)]:w-auto"}`}
      >
        {children}
      </table>
    </div>
  );
}

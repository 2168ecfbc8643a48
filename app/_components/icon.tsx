import type { ReactNode } from "react";

const CIRCLE_PATH = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

const ICON_PATHS = {
  left: "m15 6-6 6 6 6",
  right: "m9 6 6 6-6 6",
  check: "m5 12.5 4.5 4.5L19 7.5",
  cross: "m6 6 12 12M18 6 6 18",
  clock: `${CIRCLE_PATH}M12 7.5V12l3 2`,
  info: `${CIRCLE_PATH}M12 11v5m0-8v.1`,
  globe: `${CIRCLE_PATH}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18`,
  calendar: "M4 6h16v14H4ZM4 11h16M8 3v5m8-5v5",
  card: "M3 5.5h18v13H3Zm0 4.5h18M7 14.5h3",
  mail: "M3 5.5h18v13H3Zm0 1 9 7 9-7",
};

export type IconName = keyof typeof ICON_PATHS;

/** Decorative, so it is hidden from screen readers. */
export function Icon({
  name,
  className = "size-5",
}: {
  name: IconName;
  className?: string;
}): ReactNode {
  return (
    <svg
      aria-hidden
      viewBox="0 0 24 24"
      className={`shrink-0 fill-none stroke-current stroke-2 ${className}`}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

import type { ReactNode } from "react";

const TONE_CLASSES = {
  plain: "bg-line/60 text-ink",
  accent: "bg-accent-soft text-accent",
  caution: "bg-caution-soft text-caution",
  danger: "bg-danger-soft text-danger",
};

export type BadgeTone = keyof typeof TONE_CLASSES;

export function Badge({
  tone = "plain",
  children,
}: {
  tone?: BadgeTone;
  children: ReactNode;
}): ReactNode {
  return (
    <span
      className={`inline-block rounded-full px-2.5 py-0.5 text-sm font-medium whitespace-nowrap ${TONE_CLASSES[tone]}`}
    >
      {children}
    </span>
  );
}

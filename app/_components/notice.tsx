import type { ReactNode } from "react";
import { Icon } from "./icon";

const TONE_CLASSES = {
  info: "border-accent/25 bg-accent-soft text-ink",
  caution: "border-caution/30 bg-caution-soft text-caution",
};

export function Notice({
  tone = "info",
  children,
}: {
  tone?: keyof typeof TONE_CLASSES;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role={tone === "info" ? "status" : "alert"}
      className={`flex gap-3 rounded-xl border p-4 ${TONE_CLASSES[tone]}`}
    >
      <Icon name="info" className="mt-0.5 size-5" />
      <div className="min-w-0 space-y-2">{children}</div>
    </div>
  );
}

import type { ReactNode } from "react";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";

const graphemeSegmenter = new Intl.Segmenter();

/** The logo, or the name's initial. Decorative, because the name is rendered next to it. */
export function BusinessLogo({ business }: { business: BusinessSettings }): ReactNode {
  return business.hasLogo ? (
    <img src="/api/logo" alt="" className="h-8 w-auto max-w-32 shrink-0 object-contain" />
  ) : (
    <span
      aria-hidden
      className="grid size-8 shrink-0 place-items-center rounded-lg bg-accent text-white"
    >
      {graphemeSegmenter.segment(business.name).containing(0)?.segment}
    </span>
  );
}

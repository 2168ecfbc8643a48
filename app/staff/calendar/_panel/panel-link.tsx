import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Opens `href` without a reload, and keeps the schedule's scroll position. */
export function PanelLink(props: ComponentProps<typeof Link>): ReactNode {
  return <Link prefetch={false} scroll={false} {...props} />;
}

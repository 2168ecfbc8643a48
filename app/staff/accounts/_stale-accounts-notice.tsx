import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { formatCount } from "@/lib/shared/text/format-count";

/** `effect` completes the sentence with what is incomplete on the page. */
export function StaleAccountsNotice({
  count,
  effect,
}: {
  count: number;
  effect: string;
}): ReactNode {
  return (
    count > 0 && (
      <Notice tone="caution">
        Still recalculating {formatCount(count, "account")}, so {effect}. Each account’s own page is
        up to date.
      </Notice>
    )
  );
}

import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import { formatCount } from "@/lib/shared/text/format-count";

export function PendingReviewsNotice({ count }: { count: number }): ReactNode {
  if (count === 0) return null;
  return (
    <Notice>
      <p>
        {formatCount(count, { one: "account gets", many: "accounts get" })} no reminders until you
        decide.{" "}
        <a href="/staff/imports/decisions" className="link">
          Decide now
        </a>
      </p>
    </Notice>
  );
}

import type { ReactNode } from "react";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime } from "@/lib/shared/time/format-time";

export interface TimelineItem {
  at: Date;
  title: string;
  text?: ReactNode;
  by?: string | null;
}

export function Timeline({
  items,
  timeZone,
}: {
  items: TimelineItem[];
  timeZone: string;
}): ReactNode {
  if (items.length === 0) return <p className="text-muted">Nothing has been recorded.</p>;
  return (
    <ol className="ml-1 space-y-4 border-l border-line">
      {items.map(({ at, title, text, by }, index) => (
        <li key={index} className="relative pl-5">
          <span className="absolute top-2 -left-[4.5px] size-2 rounded-full bg-edge" />
          <p className="font-medium">{title}</p>
          {text && <p className="whitespace-pre-line">{text}</p>}
          <p className="text-sm text-muted">
            {by && `${wrapBidiIsolate(by)}, `}
            {formatDateTime(at.getTime(), timeZone)}
          </p>
        </li>
      ))}
    </ol>
  );
}

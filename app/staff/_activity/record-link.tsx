import type { ReactNode } from "react";
import type { NamedRecord } from "@/lib/features/reports";
import { getRecordPath } from "./record-path";

export function RecordLink({ record }: { record: NamedRecord }): ReactNode {
  const href = getRecordPath(record);
  const name = <bdi>{record.name}</bdi>;
  return href ? (
    <a
      href={href}
      className="link inline-block py-0.5 font-normal decoration-accent/30 print:py-0 print:text-ink print:no-underline"
    >
      {name}
    </a>
  ) : (
    name
  );
}

import type { ReactNode } from "react";
import { SummaryList } from "@/app/_components/summary-list";
import type { Json } from "@/lib/shared/json";
import { formatDisplayValue, formatKeyAsLabel } from "@/lib/shared/text/humanize";

/** Longer lists are truncated. */
const MAX_ITEMS = 100;

/** Renders any JSON as labeled text, for tools without their own views. */
export function JsonView({ data, timeZone }: { data: Json; timeZone: string }): ReactNode {
  if (data === null) return null;
  if (typeof data !== "object") return formatDisplayValue(data, timeZone);
  if (Array.isArray(data)) {
    if (data.length === 0) return <span className="text-muted">None</span>;
    return (
      <ul className="space-y-3">
        {data.slice(0, MAX_ITEMS).map((item, index) => (
          <li key={index} className={typeof item === "object" ? "rounded-xl bg-paper p-4" : ""}>
            <JsonView data={item} timeZone={timeZone} />
          </li>
        ))}
        {data.length > MAX_ITEMS && (
          <li className="text-muted">And {data.length - MAX_ITEMS} more.</li>
        )}
      </ul>
    );
  }
  const facts = Object.entries(data).map(([key, value = null]) => ({
    label: formatKeyAsLabel(key),
    value: value === null || value === "" ? null : <JsonView data={value} timeZone={timeZone} />,
  }));
  return <SummaryList facts={facts} />;
}

import type { ReactNode } from "react";
import type { ExportListName } from "@/lib/features/reports";
import { withFilters } from "./list-controls";

/** `filter` has the query parameters of the list that the link is on. */
export function CsvLink({
  list,
  filter = {},
  label = Object.values(filter).some(Boolean) ? "Download these as CSV" : "Download all as CSV",
}: {
  list: ExportListName | "audit";
  filter?: NodeJS.Dict<string>;
  label?: string;
}): ReactNode {
  return (
    <a
      href={withFilters(`/api/staff/export/${list}`, filter, {})}
      download
      className="link inline-block py-1 text-sm print:hidden"
    >
      {label}
    </a>
  );
}

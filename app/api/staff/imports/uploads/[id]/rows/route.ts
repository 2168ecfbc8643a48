import { defineRoute } from "@/app/_server/define-route";
import { createDownloadResponse } from "@/app/_server/download";
import { ACCESS_ERRORS } from "@/app/_server/http-errors";
import { ACCOUNT_LIST_LABELS } from "@/app/staff/imports/_labels";
import { formatRowError, listRowSections } from "@/app/staff/imports/_row-sections";
import { ACCOUNT_LISTS, findImport } from "@/lib/features/imports";
import { formatCsv } from "@/lib/features/reports";

/** The errors, skipped rows, ignored cells, flagged rows and listed accounts of an import's report, as CSV. */
export const GET = defineRoute({ access: "owner" }, async ({ context, params }) => {
  const upload = await findImport(context, String(params.id));
  if (!upload?.report) return ACCESS_ERRORS.not_found;
  const { kind, report } = upload;
  const rows = [
    ["Line", "List", "Reason", "Detail"],
    ...report.errors.map(({ row, message }) => [row, "Errors", formatRowError(message), ""]),
    ...listRowSections(kind, report).flatMap(({ title, groups }) =>
      groups.flatMap(({ label, lines }) =>
        lines.map(({ row, detail }) => [row, title, label, detail]),
      ),
    ),
    ...ACCOUNT_LISTS.flatMap((list) =>
      report.lists[list].map(({ number, name }) => [
        "",
        "Accounts",
        ACCOUNT_LIST_LABELS[list].title,
        `${name} (${number})`,
      ]),
    ),
  ];
  return createDownloadResponse("import-rows.csv", "text/csv; charset=utf-8", formatCsv(rows));
});

import {
  importers,
  type ImportKind,
  type ImportReport,
  type RowGroup,
} from "@/lib/features/imports";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { ROW_REASON_LABELS } from "./_row-reason-labels";

export interface RowSection {
  title: string;
  explanation: string;
  groups: (RowGroup & { label: string })[];
}

/** The non-empty lists of rows in `report`, with a label for each reason. */
export function listRowSections(kind: ImportKind, report: ImportReport): RowSection[] {
  const addLabels = (
    groups: RowGroup[],
    getLabel: (reason: string) => string | undefined,
  ): RowSection["groups"] =>
    groups.map((group) => ({
      ...group,
      label: getLabel(group.reason) ?? formatKeyAsLabel(group.reason),
    }));
  return [
    {
      title: "Worth a look",
      explanation: "These rows are part of the import.",
      groups: addLabels(report.flagged, (reason) => ROW_REASON_LABELS[reason]),
    },
    {
      title: "Skipped rows",
      explanation: "These rows are not part of the import.",
      groups: addLabels(report.skipped, (reason) => ROW_REASON_LABELS[reason]),
    },
    {
      title: "Details left empty",
      explanation: "These could not be used. The rest of each row is part of the import.",
      groups: addLabels(report.ignoredCells, (field) => importers[kind].fields[field]?.label),
    },
  ].filter(({ groups }) => groups.length > 0);
}

/** Replaces a query parameter hint in `message`, because the options form has a field for it. */
export function formatRowError(message: string): string {
  return message.replace(/ \([\w.]+=[^)]*\)/g, " below");
}

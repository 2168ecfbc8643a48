import { normalizeCell } from "../cells/parse-cells";
import type { RunParams } from "../importer";
import { has24HourTime } from "./parse-time-cells";

/** Scans all of `table` for an appointment whose start or end is on the 24-hour clock, such as 14:00. */
export async function detect24HourClock({ table, report }: RunParams): Promise<boolean> {
  for await (const lines of table.batches()) {
    const hasEvidence = lines.some(({ cells }) => {
      const getCell = (field: string): string =>
        normalizeCell(cells?.[(report.columns[field] ?? 0) - 1] ?? "");
      // A footer can have a timestamp, but has no provider or service.
      if (!getCell("provider") && !getCell("service")) return false;
      return [getCell("time") || getCell("date"), getCell("endTime")].some(has24HourTime);
    });
    if (hasEvidence) return true;
  }
  return false;
}

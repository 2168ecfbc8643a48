import { CellParseError } from "./import-field";

/** Restores dropped leading zeros: 2134 and 21340001 both parse to 02134. */
export function parseZipCell(text: string): string | CellParseError {
  const zip = /^(\d{3,5})(?:[-– ]?\d{4})?$/.exec(text.normalize("NFKC"))?.[1];
  return zip?.padStart(5, "0") ?? new CellParseError("is not five digits");
}

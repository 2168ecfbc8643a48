import { tokenizeName } from "@/lib/shared/text/match-name";
import { addQuestion } from "../import-findings";
import type { ImportLayout, ImportParams } from "../importer";

const STATUS_NAME_PATTERN =
  /status|\b(?:state|stat|outcome|disposition|attendance|void(?:ed)?)\b|cancel|delet/;
const UNRELATED_NAME_PATTERN = /marital|pay|bill|invoice|insur|claim|policy|fee|link|url|address/;

/** Asks for the status column if none is matched and an unmatched column's name suggests one. */
export function askForStatusColumn(
  { options, findings }: ImportParams,
  { header, columns }: ImportLayout,
): void {
  if ("status" in columns || "status" in options.columns) return;
  const choices = header.flatMap((label, index) => {
    const name = tokenizeName(label).join(" ");
    const isCandidate =
      STATUS_NAME_PATTERN.test(name) &&
      !UNRELATED_NAME_PATTERN.test(name) &&
      !Object.values(columns).includes(index + 1) &&
      // "Canceled by" and "Cancellation reason" only add to a matched flag.
      !("isCanceled" in columns && name.includes("cancel"));
    return isCandidate ? { value: String(index + 1), label } : [];
  });
  if (choices.length === 0) return;
  addQuestion(findings, {
    option: "column.status",
    message: "Which column says whether an appointment is still booked?",
    input: "one",
    choices: [...choices, { value: "none", label: "None. Every row is booked" }],
  });
}

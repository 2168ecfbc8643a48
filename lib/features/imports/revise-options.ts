import { z } from "zod";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import {
  flattenImportOptions,
  formatValueOption,
  unflattenImportOptions,
  type FlatOptions,
} from "./flat-options";
import { ImportOptions } from "./import-options";
import type { StoredImport } from "./uploads";

/** A form's fields. A repeated field is an array. */
const FormFields = z.record(z.string(), z.unknown()).default({});

/** A file's text cannot be a form field's name, so answers are keyed by their index in the report. */
export const OptionsRevision = z.object({
  /** By `question-<index>` or `<field>-<index>`. */
  answers: FormFields,
  /** By field: a 1-based column number, or "none". */
  columns: FormFields,
  /** By option name. A blank value unsets the option. */
  formats: FormFields,
  /** Unsets every option but `columns`, `values` and `encoding`, so that its question is asked again. */
  reset: z.literal("questions").optional(),
});
export type OptionsRevision = z.infer<typeof OptionsRevision>;

function toTexts(value: unknown): string[] {
  return [value].flat().filter((text): text is string => typeof text === "string" && text !== "");
}

/** Whether `name` is an option that `reset` unsets. */
export function isQuestionOption(name: string): boolean {
  return !/^(?:column\.|value\.|encoding$|forget$)/.test(name);
}

/** Applies what `revision` changes. A field that equals the report's value sets no option. */
export function reviseOptions(
  { options, report }: Pick<StoredImport, "options" | "report">,
  { answers, columns, formats, reset }: OptionsRevision,
): Result<ImportOptions> {
  const { forget = [], ...given } = options;
  const flat = new Map(Object.entries(flattenImportOptions(given)));
  const remembered: FlatOptions = report?.remembered ?? {};
  const forgotten = new Set(forget);
  const unsetOption = (name: string): void => {
    flat.delete(name);
    if (Object.hasOwn(remembered, name)) forgotten.add(name);
  };

  if (reset)
    [...flat.keys(), ...Object.keys(remembered)].filter(isQuestionOption).forEach(unsetOption);
  for (const [name, value] of Object.entries(formats)) {
    const [text] = toTexts(value);
    if (text === undefined) unsetOption(name);
    else if (text !== remembered[name]) flat.set(name, text);
  }
  for (const [field, value] of Object.entries(columns)) {
    const [column] = toTexts(value);
    if (column && column !== String(report?.columns[field] ?? "none"))
      flat.set(`column.${field}`, column);
  }
  for (const [index, { option, input }] of report?.questions.entries() ?? []) {
    const texts = toTexts(answers[`question-${index}`]);
    if (texts[0] !== undefined) flat.set(option, input === "many" ? texts : texts[0]);
  }
  for (const [field, { values }] of Object.entries(report?.values ?? {}))
    for (const [index, { text, target }] of values.entries()) {
      const [answer] = toTexts(answers[`${field}-${index}`]);
      if (answer && answer !== target) flat.set(formatValueOption(field, text), answer);
    }

  flat.set("forget", [...forgotten]);
  const { data, error } = ImportOptions.safeParse(unflattenImportOptions(Object.fromEntries(flat)));
  return data
    ? toSuccess(data)
    : toFailure("BAD_REQUEST", error.issues.map(({ message }) => message).join(" "));
}

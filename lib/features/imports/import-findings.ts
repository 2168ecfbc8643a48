// What a preview discloses besides its errors: every skipped row, ignored cell, mapped value and open question.
import { z } from "zod";

/** Limits the lines listed for each reason. Its `count` is complete. */
export const MAX_LISTED_LINES = 10_000;

const Choice = z.object({ value: z.string(), label: z.string() });
export type Choice = z.infer<typeof Choice>;

/** Something that the file leaves ambiguous. It blocks the import until `option` is set. */
const ImportQuestion = z.object({
  /** The flat name of an `ImportOptions` entry, such as `asOf` or `column.balanceMinor`. */
  option: z.string(),
  message: z.string(),
  input: z.enum(["one", "many", "date"]),
  choices: z.array(Choice),
});
export type ImportQuestion = z.infer<typeof ImportQuestion>;

/** The distinct values of one field. A null `target` blocks the import until it is mapped. */
const FieldValues = z.object({
  label: z.string(),
  choices: z.array(Choice),
  values: z.array(z.object({ text: z.string(), count: z.int(), target: z.string().nullable() })),
});
export type FieldValues = z.infer<typeof FieldValues>;

/** The rows that share one `reason`, which is a code. `detail` is the text from the file. */
const RowGroup = z.object({
  reason: z.string(),
  count: z.int(),
  lines: z.array(z.object({ row: z.int(), detail: z.string() })),
});
export type RowGroup = z.infer<typeof RowGroup>;

export const ImportFindings = z.object({
  questions: z.array(ImportQuestion).default([]),
  /** By field. */
  values: z.record(z.string(), FieldValues).default({}),
  /** Rows that are not imported, such as past appointments, totals and footers. */
  skipped: z.array(RowGroup).default([]),
  /** Unusable optional cells, which are imported as empty. `reason` is the field. */
  ignoredCells: z.array(RowGroup).default([]),
  /** Rows that are imported but deserve a look, such as overlaps and new people. */
  flagged: z.array(RowGroup).default([]),
  unusedColumns: z.array(z.string()).default([]),
});
export type ImportFindings = z.infer<typeof ImportFindings>;

export function addToRowGroup(groups: RowGroup[], reason: string, row: number, detail = ""): void {
  let group = groups.find((candidate) => candidate.reason === reason);
  if (!group) groups.push((group = { reason, count: 0, lines: [] }));
  group.count += 1;
  if (group.lines.length < MAX_LISTED_LINES)
    group.lines.push({ row, detail: detail.slice(0, 100) });
}

/** Each `option` is asked about once. */
export function addQuestion({ questions }: ImportFindings, question: ImportQuestion): void {
  if (!questions.some(({ option }) => option === question.option)) questions.push(question);
}

export function needsAnswers({ questions, values }: ImportFindings): boolean {
  return (
    questions.length > 0 ||
    Object.values(values).some((field) => field.values.some(({ target }) => target === null))
  );
}

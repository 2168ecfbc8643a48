import { z } from "zod";

export const IMPORT_KINDS = ["accounts", "people", "visits"] as const;
export const ImportKind = z.enum(IMPORT_KINDS, "Choose accounts, people or visits.");
export type ImportKind = z.infer<typeof ImportKind>;

export const MAX_MAPPED_VALUES = 1_000;
const MAX_TEXT_LENGTH = 200;

const OptionText = z.string().max(MAX_TEXT_LENGTH, `Use at most ${MAX_TEXT_LENGTH} characters.`);

/**
 * Accepts an object or its entries. The keys are a file's text, so the output has no prototype:
 * `z.record` would drop `__proto__`, and `constructor` would be found in every object.
 */
const ValueTargets = z
  .preprocess(
    (value) =>
      value && typeof value === "object" && !Array.isArray(value) ? Object.entries(value) : value,
    z
      .array(z.tuple([OptionText, OptionText]))
      .max(MAX_MAPPED_VALUES, `Map at most ${MAX_MAPPED_VALUES} values of one field.`),
  )
  .transform((entries) => {
    const targets = Object.fromEntries(entries);
    Object.setPrototypeOf(targets, null);
    return targets;
  });

/** Settings that cannot always be detected from the file. */
export const ImportOptions = z.object({
  /** The date of the file's balances. Defaults to the date in its title, and for a script then to today. */
  asOf: z.iso.date("Give the as-of date as YYYY-MM-DD.").optional(),
  /** Whether appointments that overlap, or fall in closed time, are imported or skipped. */
  overbook: z.enum(["yes", "no"]).optional(),
  /** How a time with no AM or PM is parsed. Working hours take precedence, except over "24-hour". */
  clock: z.enum(["daytime", "pm", "24-hour"]).optional(),
  /** Which date applies if `asOf` differs from the date in the title. */
  asOfSource: z.enum(["title", "option"]).optional(),
  /** Whether the values of an adjustments column are subtracted from the amount billed, or added to it. */
  adjustments: z.enum(["subtract", "add"]).optional(),
  /** Whether a patient's row has that patient's balance, or repeats the family's. */
  balanceScope: z.enum(["patient", "family"]).optional(),
  dateOrder: z.enum(["day-first", "month-first"]).optional(),
  decimal: z.enum(["point", "comma"]).optional(),
  encoding: z.enum(["utf-8", "windows-1252", "macintosh"]).optional(),
  /** The names of the worksheets to import. */
  sheets: z.array(OptionText).max(100).optional(),
  /** By field: a column name, a 1-based column number, or "none". */
  columns: z.record(z.string(), z.string().max(200)).default({}),
  /** By field, then by the text in the file: the `value` of one of that field's choices. */
  values: z.record(z.string(), ValueTargets).default({}),
  /** The flat names of remembered options that do not apply to this file. */
  forget: z.array(z.string()).max(MAX_MAPPED_VALUES).optional(),
});
export type ImportOptions = z.infer<typeof ImportOptions>;

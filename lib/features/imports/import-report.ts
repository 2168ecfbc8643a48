import { z } from "zod";
import { toFailure, type Failure, type Result } from "@/lib/shared/result";
import { FlatOptions } from "./flat-options";
import { ImportFindings, needsAnswers } from "./import-findings";

export const REVIEW_REASONS = ["paid", "charged", "agreement", "missing", "old_file"] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

/** `raised` lists the accounts whose balance, or customer's share, the import raises. */
export const ACCOUNT_LISTS = ["raised", ...REVIEW_REASONS] as const;
export type AccountList = (typeof ACCOUNT_LISTS)[number];

/** Limits on the lengths of a report's `errors` and of each of its `lists`. Its counts are complete. */
export const MAX_REPORTED_ERRORS = 1_000;
export const MAX_REPORTED_ACCOUNTS = 10_000;

/** `row` is the 1-based line number in the file. */
const RowError = z.object({ row: z.int(), message: z.string() });
export type RowError = z.infer<typeof RowError>;

export type RowResult<Data> = Result<Data, "ROWS_REFUSED">;

export function toRowFailure(message: string): Failure<"ROWS_REFUSED"> {
  return toFailure("ROWS_REFUSED", message);
}

export const ReportedAccount = z.object({
  number: z.string(),
  name: z.string(),
  balanceMinor: z.int(),
  /** Null if the account is missing from the file. */
  fileMinor: z.int().nullable(),
  /** The difference that is not posted until the owner resolves the review. */
  withheldMinor: z.int(),
});

const EFFECT_KEYS = ["added", "changed", "unchanged", "postedMinor", ...ACCOUNT_LISTS] as const;

/** Publishing fails if its effects differ from the preview's. */
const ImportEffects = z.record(z.enum(EFFECT_KEYS), z.int());
export type ImportEffects = z.infer<typeof ImportEffects>;

export const ImportOutcome = z.object({
  effects: ImportEffects,
  lists: z.record(z.enum(ACCOUNT_LISTS), z.array(ReportedAccount)),
});
export type ImportOutcome = z.infer<typeof ImportOutcome>;

export const ImportReport = ImportOutcome.extend({
  ...ImportFindings.shape,
  /** The file's row count and balance total, including rows with errors. */
  rows: z.int(),
  totalMinor: z.int(),
  sample: z.array(z.record(z.string(), z.unknown())),
  errors: z.array(RowError),
  errorCount: z.int(),
  /** The date of an accounts file's balances. Absent while it is a question. */
  asOf: z.string().optional(),
  header: z.array(z.string()),
  /** The 1-based column number of each matched field. */
  columns: z.record(z.string(), z.int()),
  /** The options inherited from the last file with this `header`. */
  remembered: FlatOptions.default({}),
});
export type ImportReport = z.infer<typeof ImportReport>;

/** False if the file has an error, an open question or an unmapped value. */
export function isPublishable(report: ImportReport): boolean {
  return report.errorCount === 0 && !needsAnswers(report);
}

export function createEmptyOutcome(): ImportOutcome {
  return {
    effects: {
      ...{ added: 0, changed: 0, unchanged: 0, postedMinor: 0 },
      ...{ raised: 0, paid: 0, charged: 0, agreement: 0, missing: 0, old_file: 0 },
    },
    lists: { raised: [], paid: [], charged: [], agreement: [], missing: [], old_file: [] },
  };
}

export function addReportedAccount(
  { effects, lists }: ImportOutcome,
  list: AccountList,
  account: z.infer<typeof ReportedAccount>,
): void {
  effects[list] += 1;
  if (lists[list].length < MAX_REPORTED_ACCOUNTS) lists[list].push(account);
}

export function mergeOutcome(total: ImportOutcome, part: ImportOutcome): void {
  for (const key of EFFECT_KEYS) total.effects[key] += part.effects[key];
  for (const key of ACCOUNT_LISTS)
    total.lists[key] = [...total.lists[key], ...part.lists[key]].slice(0, MAX_REPORTED_ACCOUNTS);
}

export function hasSameEffects(actual: ImportEffects, expected: ImportEffects): boolean {
  return EFFECT_KEYS.every((key) => actual[key] === expected[key]);
}

import type { ActorReference } from "@/lib/platform/context/actor";
import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { ImportFields, ImportRow } from "./cells/import-field";
import type { ImportTable } from "./file/open-table";
import type { ImportFindings } from "./import-findings";
import type { ImportOptions } from "./import-options";
import type { ImportOutcome, ImportReport, RowError } from "./import-report";

export interface ImportParams {
  business: BusinessSettings;
  importId: string;
  asOf: string;
  options: ImportOptions;
  /** The run adds to these. */
  findings: ImportFindings;
}

export type ImportLayout = Pick<ImportReport, "header" | "columns">;

export interface RunParams extends ImportParams {
  table: ImportTable;
  report: Pick<ImportReport, "columns" | "totalMinor">;
}

export interface LayoutInput extends Pick<ImportParams, "options" | "findings"> {
  table: ImportTable;
  isUpload: boolean;
}

export interface ResolvedLayout {
  table: ImportTable;
  /** Defaults for `options.columns`. */
  columns: Record<string, string>;
}

export interface PublishParams extends ImportParams {
  /** True if an earlier import has the same digest. */
  isRepeat: boolean;
}

/** The logic specific to one `ImportKind`. Parsing, staging and reporting are shared. */
export interface Importer<Fields extends ImportFields = ImportFields> {
  fields: Fields;
  /** The file must have a column for at least one field of each group. */
  requiredFieldGroups: string[][];
  /** Selects the columns that an alias alone does not determine. It can also reshape the table. */
  resolveLayout?(input: LayoutInput): Promise<ResolvedLayout>;
  createRun(
    context: AppContext<ActorReference>,
    params: RunParams,
    layout: ImportLayout,
  ): Promise<ImportRun<Fields>>;
  /**
   * Writes the next consecutive slice of the rows that `planBatch` staged, in its own transaction and
   * possibly in another process. The slice has any length. The import is already committed, so a
   * record that changed since planning must become a review or a finding, never a failure.
   * Returns the slice's outcome if the run has `previewBatch`, and otherwise null.
   */
  publishBatch(
    context: CommandContext,
    params: PublishParams,
    staged: object[],
  ): Promise<ImportOutcome | null>;
  /**
   * Runs after the last `publishBatch`, for stored records that the file omits. Each call has its own
   * transaction and handles up to `limit` records after `cursor`, which is initially the empty string.
   * It is called until it returns a null `cursor`. The import's state is not yet `done`.
   */
  finishPublish?(
    context: CommandContext,
    params: PublishParams,
    range: { cursor: string; limit: number },
  ): Promise<{ outcome: ImportOutcome; cursor: string | null }>;
}

/** The state of one pass over one file. */
export interface ImportRun<Fields extends ImportFields = ImportFields> {
  /** Validates `rows` against stored records and earlier rows, without writing. */
  planBatch(rows: ImportRow<Fields>[]): Promise<{ staged: object[]; errors: RowError[] }>;
  /** Yields the staged batches that only the end of the file completes. */
  finish?(): AsyncIterable<{ staged: object[]; errors: RowError[] }>;
  /** A hash of all planned rows. `isRepeat` is true if an earlier import has the same digest. */
  getDigest?(): string;
  /** Called by a preview instead of storing `staged`. */
  previewBatch?(staged: object[], isRepeat: boolean): Promise<void>;
  /** The outcome that publishing would have. Call it after the last `previewBatch`. Its queries must be short. */
  predictOutcome(): Promise<ImportOutcome>;
}

import type { BusinessSettings } from "@/lib/platform/settings/business-settings";
import type { Choice } from "../import-findings";
import type { ImportOptions } from "../import-options";

/** The settings that disambiguate dates, amounts and phone numbers. */
export type CellFormats = Pick<ImportOptions, "dateOrder" | "decimal"> &
  Pick<BusinessSettings, "country" | "currency"> & { today: string };

/** `message` completes a sentence that starts with the field's label and the cell's text. */
export class CellParseError {
  constructor(readonly message: string) {}
}

/** The cell has several readings, and `option` selects one. It becomes a question instead of an error. */
export class AmbiguousCellError extends CellParseError {
  constructor(
    message: string,
    readonly option: keyof ImportOptions,
    readonly choices: Choice[],
  ) {
    super(message);
  }
}

export interface ImportField<Value = unknown> {
  label: string;
  /** Column names that match this field, in order of preference. */
  aliases: string[];
  /** `text` is trimmed and not empty. */
  parse: (text: string, formats: CellFormats) => Value | CellParseError;
  /** Converts a parsed value for `report.sample`. The default is the value itself. */
  toSample?(value: Value): unknown;
  /** The key of a field whose `column.<field>` option disables matching this one by `aliases`. */
  variantOf?: string;
  isRequired?: true;
  /**
   * Optional detail, such as a phone number: a cell that `parse` rejects becomes null and is listed in
   * `ignoredCells`. Never set it on an amount, a hold, a consent or a name.
   */
  isDetail?: true;
  /** Selects the `CellFormats` setting that applies, and the display format. */
  type?: "date" | "money";
}

export type ImportFields = Record<string, ImportField>;

type FieldValue<Field extends ImportField> =
  | Exclude<ReturnType<Field["parse"]>, CellParseError>
  | (Field extends { isRequired: true } ? never : null);

export type RowValues<Fields extends ImportFields> = {
  [Key in keyof Fields]: FieldValue<Fields[Key]>;
};

export interface ImportRow<Fields extends ImportFields = ImportFields> {
  line: number;
  values: RowValues<Fields>;
}

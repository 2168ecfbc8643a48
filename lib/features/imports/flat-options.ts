// Converts between `ImportOptions` and the flat names of a query: `asOf`, `column.<field>`, `value.<field>.<text>`.
import { z } from "zod";
import { ImportOptions } from "./import-options";

/** An array is the value of a many-valued option. */
export const FlatOptions = z.record(z.string(), z.union([z.string(), z.array(z.string())]));
export type FlatOptions = z.infer<typeof FlatOptions>;

const COLUMN_OPTION = /^column\.(?<field>.*)$/s;
/** `text` may contain dots, and is empty for an empty cell. */
const VALUE_OPTION = /^value\.(?<field>[^.]+)\.(?<text>.*)$/s;

export function formatValueOption(field: string, text: string): string {
  return `value.${field}.${text}`;
}

function isArraySchema(schema: unknown): boolean {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault
    ? isArraySchema(schema.unwrap())
    : schema instanceof z.ZodArray;
}

const MANY_VALUED_OPTIONS = Object.entries(ImportOptions.shape)
  .filter(([, schema]) => isArraySchema(schema))
  .map(([name]) => name);

/** A repeated name adds to a many-valued option, and replaces any other. */
export function collectFlatOptions(entries: Iterable<[string, string]>): FlatOptions {
  const flat = new Map<string, string | string[]>();
  for (const [name, value] of entries)
    flat.set(
      name,
      MANY_VALUED_OPTIONS.includes(name) ? [flat.get(name) ?? [], value].flat() : value,
    );
  return Object.fromEntries(flat);
}

/** Returns the input of `ImportOptions`. An empty value is dropped. */
export function unflattenImportOptions(flat: FlatOptions): Record<string, unknown> {
  const options = new Map<string, unknown>();
  const columns = new Map<string, unknown>();
  const values = new Map<string, [string, unknown][]>();
  for (const [name, value] of Object.entries(flat)) {
    if (value.length === 0) continue;
    const columnField = COLUMN_OPTION.exec(name)?.groups?.field;
    const { field, text = "" } = VALUE_OPTION.exec(name)?.groups ?? {};
    if (columnField !== undefined) columns.set(columnField, value);
    else if (field !== undefined) values.getOrInsert(field, []).push([text, value]);
    else options.set(name, MANY_VALUED_OPTIONS.includes(name) ? [value].flat() : value);
  }
  return {
    ...Object.fromEntries(options),
    columns: Object.fromEntries(columns),
    values: Object.fromEntries(values),
  };
}

export function flattenImportOptions({ columns, values, ...options }: ImportOptions): FlatOptions {
  return FlatOptions.parse(
    Object.fromEntries([
      ...Object.entries<unknown>(options).filter(([, value]) => value !== undefined),
      ...Object.entries(columns).map(([field, column]) => [`column.${field}`, column]),
      ...Object.entries(values).flatMap(([field, targets]) =>
        Object.entries(targets).map(([text, target]) => [formatValueOption(field, text), target]),
      ),
    ]),
  );
}

/** For the `options` column. `values` are stored as pairs, because Prisma drops the key `__proto__`. */
export function toStoredOptions(options: ImportOptions): object {
  const values = Object.entries(options.values).map(
    ([field, targets]) => [field, Object.entries(targets)] as const,
  );
  return { ...options, values: Object.fromEntries(values) };
}

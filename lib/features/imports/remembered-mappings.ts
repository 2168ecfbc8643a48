// Stores a published file's column, value and format options for the next file with the same header.
import { hash } from "node:crypto";
import type { DbClient } from "@/lib/platform/db/client";
import {
  FlatOptions,
  flattenImportOptions,
  formatValueOption,
  unflattenImportOptions,
} from "./flat-options";
import { ImportOptions, MAX_MAPPED_VALUES, type ImportKind } from "./import-options";
import type { ImportReport } from "./import-report";
import { importers } from "./importers";

/** These describe the exporting system. `encoding` is excluded: it depends on how one file was saved. */
const FORMAT_OPTIONS = ["dateOrder", "decimal", "clock", "adjustments", "balanceScope"];

function isRememberable(name: string): boolean {
  return FORMAT_OPTIONS.includes(name) || /^(?:column|value)\./.test(name);
}

/** Depends on the order of `header`, because a column option can be a number. */
function getHeaderDigest(header: string[]): string {
  return hash("sha256", JSON.stringify(header.map((name) => name.toLowerCase())));
}

async function findMapping(db: DbClient, kind: ImportKind, header: string[]): Promise<FlatOptions> {
  const where = { kind, headerDigest: getHeaderDigest(header) };
  return FlatOptions.parse((await db.importMapping.findFirst({ where }))?.options ?? {});
}

interface MappingRequest {
  kind: ImportKind;
  options: ImportOptions;
  /** `remembered` is that of the confirmed preview, which a later import must not alter. */
  upload?: { remembered?: FlatOptions };
}

/** Adds to `options` each remembered option that it neither sets nor lists in `forget`. */
export async function recallMapping(
  db: DbClient,
  { kind, options, upload }: MappingRequest,
  header: string[],
): Promise<{ options: ImportOptions; remembered: FlatOptions }> {
  const stored = upload?.remembered ?? (await findMapping(db, kind, header));
  const given = flattenImportOptions(options);
  const givenColumns = Object.values(options.columns).filter((column) => column !== "none");
  const isApplicable = ([name, value]: [string, FlatOptions[string]]): boolean => {
    if (name in given || options.forget?.includes(name)) return false;
    if (!name.startsWith("column.")) return true;
    const field = name.slice("column.".length);
    return field in importers[kind].fields && !givenColumns.includes(String(value));
  };
  const remembered = Object.fromEntries(Object.entries(stored).filter(isApplicable));
  const merged = ImportOptions.safeParse(unflattenImportOptions({ ...remembered, ...given }));
  return merged.success ? { options: merged.data, remembered } : { options, remembered: {} };
}

/** Removes from `report.remembered` each value whose target no longer exists. The value is unmapped. */
export function dropStaleMappings(report: ImportReport): void {
  const staleNames = new Set(
    Object.entries(report.values).flatMap(([field, { values }]) =>
      values.flatMap(({ text, target }) => (target === null ? formatValueOption(field, text) : [])),
    ),
  );
  report.remembered = Object.fromEntries(
    Object.entries(report.remembered).filter(([name]) => !staleNames.has(name)),
  );
}

/** Called when the import commits, so that an abandoned preview changes no mapping. */
export async function rememberMapping(
  db: DbClient,
  { kind, options: given }: MappingRequest,
  header: string[],
  remembered: FlatOptions,
): Promise<void> {
  const entries = Object.entries({ ...remembered, ...flattenImportOptions(given) })
    .filter(([name]) => isRememberable(name))
    .slice(-MAX_MAPPED_VALUES);
  const options = Object.fromEntries(entries);
  const key = { kind, headerDigest: getHeaderDigest(header) };
  await db.importMapping.upsert({
    where: { kind_headerDigest: key },
    create: { ...key, options },
    update: { options },
  });
}

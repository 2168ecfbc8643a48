import { formatDisjunction, tokenizeName } from "@/lib/shared/text/match-name";
import type { ImportFields } from "../cells/import-field";
import type { ImportQuestion } from "../import-findings";

/** "Account #", "ACCOUNT_NO" and "accountNumber" normalize to one key, and "Balance ($)" to "balance". */
export function normalizeColumnName(name: string): string {
  const words = tokenizeName(name.replace(/\([^()]*\)|\[[^[\]]*\]/g, "").replace("#", " number"));
  return words.map((word) => (["no", "num", "nr"].includes(word) ? "number" : word)).join("");
}

interface MatchedColumns {
  /** The 1-based column number of each matched field. */
  columns: Record<string, number>;
  errorMessages: string[];
  /** One for each field whose alias is the name of several columns. */
  questions: ImportQuestion[];
}

/** `overrides` take precedence. Otherwise a field matches its first alias that is in `header`. */
export function matchColumns(
  header: string[],
  { fields, requiredFieldGroups }: { fields: ImportFields; requiredFieldGroups: string[][] },
  overrides: Record<string, string>,
): MatchedColumns {
  const keys = header.map(normalizeColumnName);
  const columns: Record<string, number> = {};
  const errorMessages: string[] = [];
  const questions: ImportQuestion[] = [];

  for (const [field, choice] of Object.entries(overrides)) {
    if (choice === "none") continue;
    const number = /^\d+$/.test(choice)
      ? Number(choice)
      : keys.indexOf(normalizeColumnName(choice)) + 1;
    if (!Object.hasOwn(fields, field)) errorMessages.push(`There is no field called "${field}".`);
    else if (number >= 1 && number <= header.length) columns[field] = number;
    else errorMessages.push(`The file has no column "${choice}".`);
  }

  const overriddenColumns = Object.values(columns);
  for (const [field, { label, aliases, variantOf }] of Object.entries(fields)) {
    if (field in overrides || (variantOf && variantOf in overrides)) continue;
    const key = aliases.map(normalizeColumnName).find((name) => keys.includes(name));
    const number = key === undefined ? 0 : keys.indexOf(key) + 1;
    if (key === undefined || overriddenColumns.includes(number)) continue;
    columns[field] = number;
    const choices = header.flatMap((name, index) =>
      keys[index] === key && !overriddenColumns.includes(index + 1)
        ? { value: String(index + 1), label: `${name} (column ${index + 1})` }
        : [],
    );
    const message = `Several columns could be "${label}". Which one is it?`;
    if (choices.length > 1)
      questions.push({ option: `column.${field}`, message, input: "one", choices });
  }

  for (const group of requiredFieldGroups.filter(
    (group) => !group.some((field) => field in columns),
  )) {
    const labels = formatDisjunction(group.map((field) => `"${fields[field]?.label ?? field}"`));
    errorMessages.push(
      `No column was found for ${labels}. Choose one (column.${group[0] ?? ""}=its name), or rename it in the file.`,
    );
  }
  return { columns, errorMessages, questions };
}

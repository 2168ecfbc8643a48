import { isSameName } from "@/lib/shared/text/match-name";
import type { Choice, FieldValues } from "../import-findings";
import type { ImportParams } from "../importer";

/** The target whose rows are not imported. */
export const SKIP_TARGET = "skip";
export const SKIP_CHOICE: Choice = { value: SKIP_TARGET, label: "Skip these rows" };

/** Limits each field's entries in `findings.values`. More suggests a free-text column. */
export const MAX_DISTINCT_VALUES = 300;

/** The key of an empty cell. */
const EMPTY_TEXT = "(empty)";
/** The longest key that `options.values` accepts. */
const MAX_TEXT_CHARS = 200;

interface MappedField {
  field: string;
  label: string;
  choices: Choice[];
  /** Returns the `value` of the only plausible choice, or null. */
  proposeTarget: (text: string) => string | null;
  /** True if two texts cannot both mean their proposed target. Both then need an answer. */
  isConflict?: (text: string, otherText: string) => boolean;
}

export interface ValueMapper {
  /** Returns the target of `text`, without listing it. Null means unmapped. */
  getTarget(text: string | null): string | null;
  /** Counts a row in `findings.values`. Returns an error message beyond `MAX_DISTINCT_VALUES`. */
  countValue(text: string | null): string | undefined;
}

/** An entry of `options.values`, which is a choice's value or label, overrides `proposeTarget`. */
export function createValueMapper(
  { options, findings }: Pick<ImportParams, "options" | "findings">,
  { field, label, choices, proposeTarget, isConflict }: MappedField,
): ValueMapper {
  const answers = new Map(Object.entries(options.values[field] ?? {}));
  const entries = new Map<string, FieldValues["values"][number]>();
  const toKey = (text: string | null): string =>
    text?.slice(0, MAX_TEXT_CHARS).toWellFormed() ?? EMPTY_TEXT;

  function getTarget(text: string | null): string | null {
    const entry = entries.get(toKey(text));
    if (entry) return entry.target;
    const answer = answers.get(toKey(text));
    if (answer === undefined) return text === null ? null : proposeTarget(text);
    const choice =
      choices.find(({ value }) => value === answer) ??
      choices.find((candidate) => isSameName(candidate.label, answer));
    return choice?.value ?? null;
  }

  const proposals = new Map<string, string | null>();
  function addEntry(text: string | null): void {
    const entry = { text: toKey(text), count: 1, target: getTarget(text) };
    if (entry.target !== null && !answers.has(entry.text)) {
      const proposal = entry.target;
      for (const other of entries.values())
        if (proposals.get(other.text) === proposal && isConflict?.(entry.text, other.text))
          entry.target = other.target = null;
      proposals.set(entry.text, proposal);
    }
    entries.set(entry.text, entry);
    (findings.values[field] ??= { label, choices, values: [] }).values.push(entry);
  }

  return {
    getTarget,
    countValue(text) {
      const entry = entries.get(toKey(text));
      if (entry) entry.count += 1;
      else if (entries.size < MAX_DISTINCT_VALUES) addEntry(text);
      else
        return `${label} has over ${MAX_DISTINCT_VALUES} different values. Choose another column (column.${field}=its name), or split the file.`;
      return undefined;
    },
  };
}

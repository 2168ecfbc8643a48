import { normalizeColumnName } from "../file/match-columns";
import { addQuestion, type Choice, type ImportFindings } from "../import-findings";
import { AMOUNT_ALIASES, BUCKET_FIELDS, DEDUCTION_ALIASES } from "./charge-fields";
import { parseBucketName, parseMonthName } from "./aging-buckets";

/** Returns the 1-based numbers of the columns whose name is in `aliases`, in the order of `aliases`. */
export function findColumns(header: string[], aliases: string[]): number[] {
  const keys = header.map(normalizeColumnName);
  return [...new Set(aliases.map(normalizeColumnName))].flatMap((alias) =>
    keys.flatMap((key, index) => (key === alias ? index + 1 : [])),
  );
}

/** `choice` is a value of `options.columns`. */
export function resolveColumnChoice(header: string[], choice: string): number | undefined {
  return /^\d+$/.test(choice) ? Number(choice) : findColumns(header, [choice])[0];
}

interface AmountColumnInput {
  header: string[];
  /** The owner's own choices, which take precedence over the result. */
  overrides: Record<string, string>;
  isUpload: boolean;
  /** The file lists transactions by type, so a plain "Balance" can be a running total. */
  hasTransactionTypes: boolean;
}

/** Selects the 1-based column of each amount field, or null. Adds a question if the choice is ambiguous. */
export function selectAmountColumns(
  { header, overrides, isUpload, hasTransactionTypes }: AmountColumnInput,
  findings: ImportFindings,
): Record<string, number | null> {
  // Months alone can be a report of sales, so they need a column such as "Current" or "Older".
  const isBucketName = (name: string): boolean =>
    Boolean(parseBucketName(name) ?? (parseMonthName(name) && header.some(parseBucketName)));
  const named = header.flatMap((name, index) => (isBucketName(name) ? index + 1 : []));
  // A single column such as "Current" or "30" is not an aging report.
  const buckets = named.length > 1 ? named : [];
  const otherNames = header.map((name, index) => (buckets.includes(index + 1) ? "" : name));
  const find = (aliases: string[]): number[] => findColumns(otherNames, aliases);
  const toChoice = (number: number): Choice => ({
    value: String(number),
    label: header[number - 1] ?? "",
  });

  // "Due" is an amount only if another column is the due date.
  const dueAliases = [...AMOUNT_ALIASES.due, ...(find(["due date"]).length > 0 ? ["due"] : [])];
  const [open, due, balance] = [
    find(AMOUNT_ALIASES.open),
    find(dueAliases),
    find(AMOUNT_ALIASES.balance),
  ];
  const [gross, shares] = [find(AMOUNT_ALIASES.gross), find(AMOUNT_ALIASES.share)];
  const [[paid], [insurance]] = [find(AMOUNT_ALIASES.paid), find(AMOUNT_ALIASES.insurance)];

  function listCandidates(): number[] {
    if (open.length > 0) return open;
    const owed = [...due, ...balance];
    if (owed.length === 0) {
      if (buckets.length > 0) return find(["total"]);
      if (shares.length === 0) return [...find(AMOUNT_ALIASES.estimated), ...gross];
      return insurance === undefined ? shares : [];
    }
    // "Amount due" can be net of the estimate, which must not be subtracted twice.
    const mayBeNet = insurance !== undefined && shares.length === 0 && due.length > 0;
    const mayBeRunningTotal = hasTransactionTypes && due.length === 0 && paid === undefined;
    return mayBeNet || mayBeRunningTotal ? [...owed, ...gross] : owed;
  }

  const candidates = listCandidates();
  const override = overrides.balanceMinor;
  const selected =
    override === undefined
      ? candidates.length === 1
        ? candidates[0]
        : undefined
      : resolveColumnChoice(header, override);
  if (override === undefined && candidates.length > 1) {
    const names = candidates.map((number) => `"${toChoice(number).label}"`).join(" or ");
    const scope = insurance === undefined ? "" : ", including what insurance is expected to pay";
    addQuestion(findings, {
      option: "column.balanceMinor",
      message: `Which column is the amount still owed${scope}: ${names}?`,
      input: "one",
      choices: candidates.toSorted((left, right) => left - right).map(toChoice),
    });
  }
  const isShareSelected = selected !== undefined && shares.includes(selected);
  // "Patient portion" can be the amount billed, but "Patient balance" cannot.
  const isGross =
    selected !== undefined &&
    buckets.length === 0 &&
    (isShareSelected ? !/bal|due|owes/i.test(toChoice(selected).label) : gross.includes(selected));
  // A script that names the balance column has answered. A form can submit it unchanged.
  if (isGross && (override === undefined || isUpload)) {
    const grossName = toChoice(selected).label;
    for (const [field, aliases] of Object.entries(DEDUCTION_ALIASES)) {
      const [number] = find(aliases);
      if (number === undefined || field in overrides) continue;
      const name = toChoice(number).label;
      addQuestion(findings, {
        option: `column.${field}`,
        message: `The file has "${grossName}" and "${name}", but no open balance. Does "${grossName}" already allow for "${name}"?`,
        input: "one",
        choices: [
          { value: String(number), label: `No, apply ${name} to it` },
          { value: "none", label: `Yes, leave ${name} out` },
        ],
      });
    }
  }

  return {
    ...Object.fromEntries(BUCKET_FIELDS.map((field, index) => [field, buckets[index] ?? null])),
    balanceMinor: selected ?? candidates[0] ?? null,
    shareMinor: isShareSelected ? null : (shares[0] ?? null),
    insuranceMinor: isShareSelected ? null : (insurance ?? null),
  };
}

// Tells total rows from customers with names such as Sum Wong or Total Fitness, and verifies totals.
import { formatMoney } from "@/lib/shared/money/money";
import type { ImportColumn } from "../cells/detect-formats";
import type { CellFormats } from "../cells/import-field";

const SUBJECT = String.raw`(?:(?:number|no\.) of \p{L}+|all|a/?r|amounts?|balances?|due|owed|outstanding|overdue|aging|(?:accounts )?receivables?|(?:account|appointment|client|customer|guarantor|invoice|patient|record|row|visit)s?|families|people|count)`;
const COUNT_SUFFIX = String.raw`[\s:=*]*(?:\(.*\)|\p{Sc}?[\d,.]+(?: \p{L}+)?)?:?$`;
const TOTAL_PATTERN = new RegExp(
  String.raw`^\W*(?<scope>grand |report |overall |final |practice )?totals?(?: ${SUBJECT}){0,3}${COUNT_SUFFIX}`,
  "iu",
);
const SUBTOTAL_PATTERN = new RegExp(
  String.raw`^\W*(?:sub-? ?totals?\b|totals?(?: for |: ?\p{L}| [-–] )|(?:page|group|provider|clinic|location|family|account|patient|customer) totals?${COUNT_SUFFIX})`,
  "iu",
);

/** "Total Acme" and "Acme Total" are subtotals only if the rows above them show it. */
const NAMED_TOTAL_PATTERN = /^totals? (.+)$|^(.+) (?:sub-?)?totals?:?$|^sum:?$/i;
const TOTAL_WORD_PATTERN = /total|^sum:?$/i;

/** "12" or "12 accounts". Phone numbers and dates do not match. */
const COUNT_PATTERN = /^\d{1,6}(?: \p{L}+)?$/u;

/** The row count, and the sum in minor units of each amount column. NaN if a cell was not parsed. */
interface Sums {
  rowCount: number;
  amountsMinor: number[];
}

interface TotalRow {
  reason: "total" | "subtotal";
  errorMessage?: string;
}

export class TotalRowValidator {
  readonly #amountColumns: ImportColumn[];
  readonly #otherIndexes: number[];
  readonly #formats: CellFormats;
  /** Since the first row, the start of the sheet, the last total, and the last total or subtotal. */
  readonly #sums: Record<"file" | "sheet" | "section" | "group", Sums>;
  /** The texts that a subtotal can name: the headings, and the group's first and last rows. */
  readonly #headings = new Set<string>();
  #firstCells: string[] = [];
  #lastCells: string[] = [];

  constructor(columns: ImportColumn[], formats: CellFormats) {
    this.#amountColumns = columns.filter(
      ({ field, index }) => field.type === "money" && index !== null,
    );
    this.#otherIndexes = columns.flatMap(({ field, index }) =>
      field.type === "money" ? [] : (index ?? []),
    );
    this.#formats = formats;
    this.#sums = {
      ...{ file: this.#createSums(), sheet: this.#createSums() },
      ...{ section: this.#createSums(), group: this.#createSums() },
    };
  }

  startSheet(): void {
    for (const scope of ["sheet", "section", "group"] as const)
      this.#sums[scope] = this.#createSums();
  }

  addHeading(text: string): void {
    this.#headings.add(text);
  }

  /** `isComplete` is false if one of `values` is null because its cell was not parsed. */
  addRow(cells: string[], values: Record<string, unknown>, isComplete: boolean): void {
    if (this.#sums.group.rowCount === 0) this.#firstCells = cells;
    this.#lastCells = cells;
    // In a grouped report, a row with only a name starts that customer's rows.
    const texts = this.#amountColumns.length > 0 ? cells.filter(Boolean) : [];
    if (texts.length === 1) this.addHeading(texts.join(""));
    for (const sums of Object.values(this.#sums)) {
      sums.rowCount += 1;
      for (const [position, { key }] of this.#amountColumns.entries()) {
        const value = values[key];
        const amountMinor = typeof value === "number" ? value : isComplete ? 0 : NaN;
        sums.amountsMinor[position] = (sums.amountsMinor[position] ?? 0) + amountMinor;
      }
    }
  }

  /** Returns null if `cells` is not a total row. */
  validateRow(cells: string[]): TotalRow | null {
    const label = cells.find((cell) => /\p{L}{3}/u.test(cell) && !COUNT_PATTERN.test(cell)) ?? "";
    if (label !== "" && !TOTAL_WORD_PATTERN.test(label)) return null;
    const details = this.#otherIndexes
      .map((index) => cells[index] ?? "")
      .filter((cell) => cell !== "" && cell !== label);
    // A record has an identifier, a first name, a contact detail or a date.
    const hasDetails = details.length > 1 || details.some((cell) => !COUNT_PATTERN.test(cell));
    // A spreadsheet's total row can add up a column of identifiers too.
    if (hasDetails && (!TOTAL_PATTERN.test(label) || details.some((cell) => /\p{L}/u.test(cell))))
      return null;

    const total = this.#classifyRow(label, cells, details.length > 0, hasDetails);
    if (total) this.#sums.group = this.#createSums();
    if (total?.reason === "total") this.#sums.section = this.#createSums();
    return total;
  }

  #classifyRow(
    label: string,
    cells: string[],
    hasNumber: boolean,
    hasDetails: boolean,
  ): TotalRow | null {
    const stated = this.#amountColumns.map(({ field, index }) => {
      const text = cells[index ?? -1];
      const value = text ? field.parse(text, this.#formats) : null;
      return typeof value === "number" ? value : null;
    });
    const findMismatch = ({ amountsMinor }: Sums): number =>
      stated.findIndex((amountMinor, position) => {
        const sumMinor = amountsMinor[position] ?? NaN;
        return amountMinor !== null && !Number.isNaN(sumMinor) && amountMinor !== sumMinor;
      });
    const isSumOf = (sums: Sums, minRowCount: number): boolean =>
      sums.rowCount >= minRowCount &&
      stated.some((amountMinor) => amountMinor !== null) &&
      findMismatch(sums) < 0;
    const { file, sheet, section, group } = this.#sums;

    if (hasDetails) return isSumOf(sheet, 2) ? { reason: "total" } : null;
    const totalMatch = TOTAL_PATTERN.exec(label);
    if (totalMatch) {
      const scopes = totalMatch.groups?.scope ? [file, sheet] : [file, sheet, section, group];
      if (scopes.some((sums) => findMismatch(sums) < 0)) return { reason: "total" };
      const position = findMismatch(sheet);
      const [statedTotal = "", sum = ""] = [stated[position], sheet.amountsMinor[position]].map(
        (amountMinor) => formatMoney(amountMinor ?? 0, this.#formats.currency),
      );
      const errorMessage = `The total here is ${statedTotal}, but the rows above add up to ${sum}.`;
      return { reason: "total", errorMessage };
    }
    if (SUBTOTAL_PATTERN.test(label)) return { reason: "subtotal" };
    if (hasNumber) return null;

    const namedMatch = NAMED_TOTAL_PATTERN.exec(label);
    if (label !== "" && !namedMatch) return null;
    const name = namedMatch?.[1] ?? namedMatch?.[2];
    if (name === undefined) {
      const minRowCount = label === "" ? 1 : 2;
      if (isSumOf(file, minRowCount) || isSumOf(sheet, minRowCount)) return { reason: "total" };
      return isSumOf(group, minRowCount) ? { reason: "subtotal" } : null;
    }
    const namesGroup = [...this.#firstCells, ...this.#lastCells].includes(name);
    return this.#headings.has(name) || (namesGroup && findMismatch(group) < 0)
      ? { reason: "subtotal" }
      : null;
  }

  #createSums(): Sums {
    return { rowCount: 0, amountsMinor: this.#amountColumns.map(() => 0) };
  }
}

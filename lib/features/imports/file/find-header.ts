import { stripVTControlCharacters } from "node:util";
import type { ImportFields } from "../cells/import-field";
import { normalizeColumnName } from "./match-columns";
import type { SheetLine } from "./sheet";

export interface Header {
  names: string[];
  /** The cells of each of its one or two lines. */
  lines: string[][];
  firstLine: number;
  lastLine: number;
  /** The number of `names` that are an alias of a field. */
  matchCount: number;
  score: number;
}

/** An amount, a date, a phone number or an email address. A range such as "31 - 60" is a column name. */
const DATA_CELL_PATTERN = /@|^(?!\d{1,3} ?[-–] ?\d{1,3}$|\d+\+$)\P{L}*\d\P{L}*$/u;

/** Returns a function that finds the line, or the pair of lines, that matches the most aliases. */
export function createHeaderFinder(fields: ImportFields): (head: SheetLine[]) => Header | null {
  const aliasKeys = new Set(
    Object.values(fields).flatMap(({ aliases }) => aliases.map(normalizeColumnName)),
  );
  const isAlias = (name: string): boolean =>
    name !== "" && aliasKeys.has(normalizeColumnName(name));

  function toHeader(names: string[], lines: string[][], firstLine: number): Header {
    const matchCount = names.filter(isAlias).length;
    // Without a matching alias, the first line with the most text cells has the highest score.
    const textCount = names.filter((name) => /\p{L}/u.test(name)).length;
    const score = matchCount * 10_000 + textCount * 2 + lines.length - 1;
    return { names, lines, firstLine, lastLine: firstLine + lines.length - 1, matchCount, score };
  }

  /** Joins "Patient" above "Name". Returns null if `upper` may be a title, or `lower` a data row. */
  function mergeLines(upper: string[], lower: string[]): string[] | null {
    if (upper.filter(Boolean).length < 2) return null;
    if ([...upper, ...lower].some((cell) => DATA_CELL_PATTERN.test(cell))) return null;
    const pairs = Array.from({ length: Math.max(upper.length, lower.length) }, (_, index) => {
      // A rule of dashes under a name is not a part of it.
      const [top = "", bottom = ""] = [upper[index], lower[index]?.replace(/^[-–—_=]+$/, "")];
      const joined = `${top} ${bottom}`.trim();
      return { top, bottom, name: !isAlias(joined) && isAlias(bottom) ? bottom : joined };
    });
    const matched = pairs.filter(({ name }) => isAlias(name));
    const joinedCount = matched.filter(
      ({ top, bottom, name }) => ![top, bottom].includes(name),
    ).length;
    const losesColumn = pairs.some(({ top, name }) => isAlias(top) && !isAlias(name));
    const usesBothLines =
      matched.some(({ top, name }) => name === top) &&
      matched.some(({ bottom, name }) => name === bottom);
    const isHeader = joinedCount > 1 || (!losesColumn && (joinedCount > 0 || usesBothLines));
    return isHeader ? pairs.map(({ name }) => name) : null;
  }

  return (head) => {
    let best: Header | null = null;
    let previous = { line: -1, names: [] as string[] };
    for (const { line, cells } of head) {
      const names = (cells ?? []).map((cell) =>
        stripVTControlCharacters(cell)
          .replace(/[\s\p{Cc}]+/gu, " ")
          .trim(),
      );
      const merged = previous.line === line - 1 ? mergeLines(previous.names, names) : null;
      const candidates = [toHeader(names, [names], line)];
      if (merged) candidates.push(toHeader(merged, [previous.names, names], previous.line));
      for (const header of candidates) if (header.score > (best?.score ?? 0)) best = header;
      previous = { line, names };
    }
    return best;
  };
}

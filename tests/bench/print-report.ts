import os from "node:os";
import { isTargetMet, type Report, type Table, type Target } from "./suite";

const numberFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });

export function printHardware(): void {
  const cpu = `${os.cpus()[0]?.model ?? os.arch()}, ${os.availableParallelism()} cores`;
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  console.log(`${cpu}, ${memory}, ${os.type()} ${os.arch()}, Node ${process.version}`);
}

export function printReport({ tables, targets }: Report): void {
  for (const table of tables) console.log(`\n${table.title}\n\n${formatTable(table)}`);
  console.log(`\n${targets.map(formatTarget).join("\n")}`);
}

export function printTargetSummary(targets: Target[]): void {
  const misses = targets.filter((target) => !isTargetMet(target));
  console.log(`\n## ${targets.length - misses.length} of ${targets.length} targets met\n`);
  for (const miss of misses) console.log(formatTarget(miss));
}

/** As Markdown, which reads well in a terminal and can be pasted into a document. */
function formatTable({ columns, rows }: Table): string {
  const body = rows.map((row) =>
    row.map((cell) => (typeof cell === "number" ? numberFormat.format(cell) : cell)),
  );
  const widths = columns.map((column, index) =>
    Math.max(column.length, ...body.map((row) => row[index]?.length ?? 0)),
  );
  const pad = (cell: string, index: number): string =>
    index === 0 ? cell.padEnd(widths[index] ?? 0) : cell.padStart(widths[index] ?? 0);
  const rule = widths.map((width) => "-".repeat(width));
  return [columns, rule, ...body].map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}

function formatTarget(target: Target): string {
  const limit = "atLeast" in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
  const status = isTargetMet(target) ? "met   " : "MISSED";
  return `${status} ${target.name}: ${numberFormat.format(target.value)} (${limit})`;
}

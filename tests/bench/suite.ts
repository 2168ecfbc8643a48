export interface Suite {
  /** Selects it on the command line. */
  name: string;
  /** True if the suite creates a temporary database on a PostgreSQL server. */
  needsPostgres?: boolean;
  run(): Promise<Report>;
}

export interface Report {
  tables: Table[];
  targets: Target[];
}

export interface Table {
  title: string;
  columns: string[];
  rows: (string | number)[][];
}

/** A ratio of two timings from one run, or a count. A time alone would test the machine. */
export type Target = { name: string; value: number } & ({ atLeast: number } | { atMost: number });

export function isTargetMet(target: Target): boolean {
  return "atLeast" in target ? target.value >= target.atLeast : target.value <= target.atMost;
}

import type { Database } from "@/lib/platform/db/client";
import type { HttpClient } from "../../support/http-client";
import type { EnvVariables } from "../../support/start-process";

export const METRICS_TOKEN = "a-token-for-the-bench-to-read-metrics-with";

/** A running business with `size` rows in each table. */
export interface BenchmarkSite {
  size: number;
  url: string;
  db: Database;
  settings: EnvVariables;
  owner: HttpClient;
  /** An empty working directory for commands. */
  directory: string;
  /** The URL of an empty database to restore into. */
  restoreUrl: string;
}

export interface BenchmarkProbe {
  name: string;
  /** True if the operation scans every row. Otherwise its time must be independent of `size`. */
  isLinear?: boolean;
  /** Throws on an incorrect response, because an error is fast at any size. */
  run(site: BenchmarkSite): Promise<unknown>;
}

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { SERVER_NODE_FLAGS } from "@/lib/cli/server-flags";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { createEmbeddedDatabase, runSql } from "../../support/database";
import { createTemporaryDatabase } from "../../support/postgres";
import type { Suite } from "../suite";
import { generateAccounts } from "./generate-accounts";

/** `IMPORT_SCALE=0.1` runs a tenth of each size, for profiling. */
const scaleCount = (count: number) => Math.round(count * Number(process.env.IMPORT_SCALE ?? 1));

/** With it, the largest row count makes a file just under the limit of 100 MB. */
const LARGEST_FILE_PADDING_LENGTH = 395;

type Method = "copy" | "import" | "upload" | "uploadWithRequests";

/** Loads a new database with each of `methods` in order, and checks the total balance after each. */
async function measureImports(
  count: number,
  methods: Method[],
  { isEmbedded = false, paddingLength = 0 } = {},
) {
  await using cleanup = new AsyncDisposableStack();
  const directory = await createTemporaryDirectory();
  cleanup.defer(directory.remove);
  const file = path.join(directory.path, "accounts.csv");
  const { bytes, totalMinor } = generateAccounts(scaleCount(count), paddingLength);
  await writeFile(file, bytes);
  const { url } = isEmbedded
    ? cleanup.adopt(await createEmbeddedDatabase(true), ({ drop }) => drop())
    : await createTemporaryDatabase(cleanup);
  const results = [];
  for (const method of methods) {
    const script = path.join(import.meta.dirname, "load-once.ts");
    const command = [...process.execArgv, ...SERVER_NODE_FLAGS, script, method, url, file];
    results.push(JSON.parse((await promisify(execFile)(process.execPath, command)).stdout));
    const [{ sum }] = await runSql(url, `SELECT sum("balanceMinor") FROM "Account"`);
    assert.equal(Number(sum), totalMinor);
  }
  return results;
}

export const importSuite: Suite = {
  name: "import",
  needsPostgres: true,
  async run() {
    const [small] = await measureImports(10_000, ["import"]);
    const [copy] = await measureImports(100_000, ["copy"]);
    const [large, repeat] = await measureImports(100_000, ["import", "import"]);
    const [largest] = await measureImports(200_000, ["upload"], {
      paddingLength: LARGEST_FILE_PADDING_LENGTH,
    });
    const rows = Object.entries({
      "import 10,000": small,
      "parse and COPY 100,000": copy,
      "import 100,000": large,
      "import the same 100,000 again": repeat,
      "upload, preview and import 100 MB": largest,
    }).map(([name, { ms, peakMb }]) => [name, ms, peakMb]);
    const title = "Accounts from CSV. One run each, in a new process.";
    return {
      tables: [{ title, columns: ["", "ms", "Peak MB"], rows }],
      targets: [
        { name: "import to parse and COPY", value: large.ms / copy.ms, atMost: 2 },
        { name: "peak memory for 100 MB, MB", value: largest.peakMb, atMost: 512 },
        { name: "ten times the rows", value: large.ms / small.ms, atMost: 12 },
      ],
    };
  },
};

export const importLatencySuite: Suite = {
  name: "import-latency",
  needsPostgres: true,
  async run() {
    const results = [];
    for (const [name, isEmbedded] of [
      ["PostgreSQL", false],
      ["embedded", true],
    ] as const) {
      const [result] = await measureImports(40_000, ["uploadWithRequests"], { isEmbedded });
      results.push({ name, ...result });
    }
    return {
      tables: [
        {
          title: "Requests while 40,000 accounts are uploaded, previewed and imported.",
          columns: ["", "Import ms", "Requests", "Median ms", "Slowest ms"],
          rows: results.map(({ name, ms, samples, medianMs, maxMs }) => [
            name,
            ms,
            samples,
            medianMs,
            maxMs,
          ]),
        },
      ],
      targets: results.map(({ name, maxMs }) => ({
        name: `slowest request on ${name}, ms`,
        value: maxMs,
        atMost: 1000,
      })),
    };
  },
};

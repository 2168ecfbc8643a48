import { writeFile } from "node:fs/promises";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { printReport } from "../bench/print-report";
import { isTargetMet } from "../bench/suite";
import { startDatabaseProxy } from "../support/database-proxy";
import { createTemporaryDatabase, hasPostgres, rerunWithPostgres } from "../support/postgres";
import { createTemporaryDirectory } from "../support/temporary-directory";
import { startCluster } from "./cluster";
import { drainOpenCases } from "./drain-open-cases";
import { startOrderApi } from "./fake-api";
import type { CrashTestContext } from "./flow";
import { evaluateInvariants } from "./invariants";
import { planRounds } from "./plan-rounds";
import { buildCrashReport, describeFailure } from "./report";
import { runRounds } from "./run-rounds";
import { buildToolFile } from "./tools";

const MAX_FAILURES_SHOWN = 10;

async function createCrashTestContext(cleanup: AsyncDisposableStack): Promise<CrashTestContext> {
  const { url, db } = await createTemporaryDatabase(cleanup);
  const proxy = await startDatabaseProxy(url);
  cleanup.defer(proxy.stop);
  const api = await startOrderApi();
  cleanup.defer(api.stop);
  const directory = await createTemporaryDirectory();
  cleanup.defer(directory.remove);
  const TOOLS_FILE = path.join(directory.path, "tools.yml");
  await writeFile(TOOLS_FILE, buildToolFile(api.url));
  const cluster = await startCluster(db, proxy.url, { TOOLS_FILE });
  cleanup.defer(cluster.stop);
  return { db, api, proxy, cluster, flows: [] };
}

async function runCrashTest({ seed, kills: killCount }: { seed: number; kills: number }) {
  if (!hasPostgres()) {
    process.exitCode = rerunWithPostgres();
    return;
  }
  await using cleanup = new AsyncDisposableStack();
  const context = await createCrashTestContext(cleanup);
  console.log(`Seed ${seed}, ${killCount} kills.`);
  await runRounds(context, planRounds(seed, killCount));
  await drainOpenCases(context);

  const evaluations = await evaluateInvariants(context);
  const failures = evaluations.filter(({ violations }) => violations.length > 0);
  for (const failure of failures.slice(0, MAX_FAILURES_SHOWN))
    console.log(describeFailure(failure));
  const report = buildCrashReport(evaluations, context.cluster.killCount());
  printReport(report);
  const passed = report.targets.filter(isTargetMet).length;
  console.log(`\n${passed} passed, ${report.targets.length - passed} failed`);
  if (passed < report.targets.length) process.exitCode = 1;
}

function parsePositiveInteger(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Must be a positive integer.");
  return Number(text);
}

await new Command("npm run test:crash --")
  .option("--seed <number>", "determines each flow's fault", parsePositiveInteger, 1)
  .option("--kills <number>", "the number of rounds, each with one kill", parsePositiveInteger, 100)
  .action(runCrashTest)
  .parseAsync();

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@/lib/shared/time/units";
import { runDuebook } from "@/tests/support/run-duebook";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { createTemporaryDatabase } from "../../support/postgres";
import type { EnvVariables } from "../../support/start-process";
import { seedAccounts } from "../calls/seed-accounts";
import { seedBenchBusiness } from "../seed-bench-business";
import { createSiteSettings } from "../site-settings";
import type { Report, Suite } from "../suite";
import { findOverlaps } from "./appointment-tracker";
import { createLoadContext } from "./load-context";
import { createMetricsCollector } from "./metrics-collector";
import { readMemoryUsage, type MemoryUsage } from "./read-memory";
import { reportLoad } from "./report-load";
import { pickNextScenario } from "./scenarios";

const DURATION_SECONDS = Number(process.env.BENCH_LOAD_SECONDS ?? 600);
const CLIENT_COUNT = 50;
const SERVER_COUNT = 2;

/** Each plan uses up an account. */
const ACCOUNT_COUNT = 100 * Math.ceil(DURATION_SECONDS);

/** The number of memory samples and overlap checks per run. */
const SAMPLE_COUNT = 200;

/** Uses `duebook start`, so that the launcher's Node flags apply. */
async function launchServer(cleanup: AsyncDisposableStack, settings: EnvVariables) {
  const directory = await createTemporaryDirectory();
  cleanup.defer(directory.remove);
  const server = await runDuebook("start", directory.path, settings);
  cleanup.defer(() => server.signal("SIGTERM"));
  await server.ready();
  // Discard startup output.
  server.logs.length = 0;
  return server;
}

/** Anything but an ordinary log line counts, since Next and Node print their own errors as text. */
const isErrorLogLine = (line: string) =>
  line.trim() !== "" && !/^\{"level":"(info|warn)"/.test(line);

async function runLoad(): Promise<Report> {
  await using cleanup = new AsyncDisposableStack();
  assert(DURATION_SECONDS >= 1, "BENCH_LOAD_SECONDS must be a number of seconds.");
  const { url, db } = await createTemporaryDatabase(cleanup);
  await seedBenchBusiness(db);
  const getNextAccount = await seedAccounts(url, ACCOUNT_COUNT);
  let emailCount = 0;
  const settings = {
    ...(await createSiteSettings(cleanup, () => void emailCount++)),
    DATABASE_URL: url,
  };
  const servers = [];
  while (servers.length < SERVER_COUNT) servers.push(await launchServer(cleanup, settings));

  const metrics = createMetricsCollector();
  const context = await createLoadContext(
    db,
    servers.map(({ url }) => url),
    metrics,
    getNextAccount,
  );
  const startsAt = performance.now();
  const endsAt = startsAt + DURATION_SECONDS * SECOND_MS;

  async function runClient(): Promise<void> {
    while (performance.now() < endsAt) {
      const { name, run } = pickNextScenario(context);
      await metrics.runScenario(name, () => run(context));
    }
  }
  const clients = Promise.all(Array.from({ length: CLIENT_COUNT }, runClient));

  const memory: { at: number; servers: MemoryUsage[] }[] = [];
  const overlaps = new Set<string>();
  const collectOverlaps = async () =>
    (await findOverlaps(db)).forEach((pair) => overlaps.add(pair));
  while (performance.now() < endsAt) {
    memory.push({ at: performance.now(), servers: await readMemoryUsage() });
    await collectOverlaps();
    await sleep((endsAt - startsAt) / SAMPLE_COUNT);
  }
  await clients;
  await collectOverlaps();

  return reportLoad({
    title: `${CLIENT_COUNT} clients that never pause, for ${DURATION_SECONDS} s, on ${SERVER_COUNT} servers and one database.`,
    startsAt,
    endsAt,
    metrics,
    memory,
    errorLogLines: servers.flatMap(({ logs }) => logs.filter(isErrorLogLine)),
    overlaps: overlaps.size,
    doubleBookingCount: context.tracker.countDoubleBookings(),
    mismatchCount: await context.tracker.countMismatches(),
    storedPlanCount: await db.paymentPlan.count(),
    emailCount,
    dueJobCount: await db.job.count({ where: { state: "queued", runAt: { lte: new Date() } } }),
  });
}

export const loadSuite: Suite = {
  name: "load",
  needsPostgres: true,
  run: runLoad,
};

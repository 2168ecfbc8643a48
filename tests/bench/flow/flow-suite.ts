import assert from "node:assert/strict";
import path from "node:path";
import { startDatabaseProxy } from "../../support/database-proxy";
import { createTemporaryDatabase } from "../../support/postgres";
import { startProcess } from "../../support/start-process";
import { measureInterleaved } from "../measure";
import type { Report, Suite } from "../suite";
import { startDuebook } from "./duebook";
import type { FlowImplementation, FlowOptions, ImplementationFactory } from "./implementation";
import { createLangGraphImplementations } from "./langgraph";
import { loadPeers } from "./load-peers";
import { startRawPg } from "./raw-pg";

const RAW = "raw pg";
const DUEBOOK = "Duebook";

const ROUNDS = { warmUpRounds: 5, rounds: 20 };
const LOAD_PROFILES = [
  { label: "1 at a time", concurrency: 1, flowsPerWorker: 30, target: 2.5 },
  { label: "16 at a time", concurrency: 16, flowsPerWorker: 6, target: 3 },
];

type LoadProfile = (typeof LOAD_PROFILES)[number];

const countFlows = ({ concurrency, flowsPerWorker }: LoadProfile) => concurrency * flowsPerWorker;

export const flowSuite: Suite = {
  name: "flow",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const peers = createLangGraphImplementations(await loadPeers());
    const factories = { [RAW]: startRawPg, [DUEBOOK]: startDuebook, ...peers };
    const { url: databaseUrl } = await createTemporaryDatabase(cleanup);
    const apiUrl = await startApi(cleanup);

    const implementations = new Map<string, FlowImplementation>();
    const statements = new Map<string, number>();
    for (const [name, start] of Object.entries(factories)) {
      const flowOptions = { databaseUrl, apiUrl, customer: name };
      statements.set(name, await countStatements(start, flowOptions));
      const implementation = await start(flowOptions);
      cleanup.defer(implementation.close);
      implementations.set(name, implementation);
    }

    const rates = [];
    for (const load of LOAD_PROFILES) rates.push(await measureThroughput(implementations, load));
    await assertOnePostPerFlow(apiUrl, [...implementations.keys()]);
    return buildReport(statements, rates, Object.keys(peers));
  },
};

function startApi(cleanup: AsyncDisposableStack) {
  const api = startProcess([path.join(import.meta.dirname, "api.mjs")], {});
  cleanup.defer(() => api.signal("SIGKILL"));
  return api.waitFor("the API listened", () => api.logs.find((line) => line.startsWith("http")));
}

/**
 * Counts statements through a proxy, in separate flows so that it affects no timing. The first flow
 * opens the connections, and is not counted.
 */
async function countStatements(start: ImplementationFactory, flowOptions: FlowOptions) {
  await using cleanup = new AsyncDisposableStack();
  const proxy = await startDatabaseProxy(flowOptions.databaseUrl);
  cleanup.defer(proxy.stop);
  const { runFlow, close } = await start({ ...flowOptions, databaseUrl: proxy.url });
  cleanup.defer(close);
  await runFlow();
  return (await proxy.recordStatements(runFlow)).length;
}

async function measureThroughput(
  implementations: Map<string, FlowImplementation>,
  load: LoadProfile,
) {
  async function runWorker({ runFlow }: FlowImplementation) {
    for (let flow = 0; flow < load.flowsPerWorker; flow++) await runFlow();
  }
  const batches = [...implementations].map(([name, implementation]) => [
    name,
    () => Promise.all(Array.from({ length: load.concurrency }, () => runWorker(implementation))),
  ]);
  const timings = Object.entries(await measureInterleaved(Object.fromEntries(batches), ROUNDS));
  return new Map(
    timings.map(([name, { medianMs }]) => [name, (countFlows(load) / medianMs) * 1000]),
  );
}

async function assertOnePostPerFlow(apiUrl: string, names: string[]) {
  const perRound = LOAD_PROFILES.reduce((sum, load) => sum + countFlows(load), 0);
  const flows = 2 + perRound * (ROUNDS.warmUpRounds + ROUNDS.rounds);
  const counts = await (await fetch(`${apiUrl}/counts`)).json();
  assert.deepEqual(counts, Object.fromEntries(names.map((name) => [name, flows])));
}

function buildReport(
  statements: Map<string, number>,
  rates: Map<string, number>[],
  peers: string[],
): Report {
  const rows = [...statements].map(([name, count]) => [
    name,
    count,
    ...rates.flatMap((rate) => [Math.round(rate.get(name)!), rate.get(RAW)! / rate.get(name)!]),
  ]);
  const perLoad = LOAD_PROFILES.flatMap(({ label }) => [`Flows/s, ${label}`, "Time against raw"]);
  return {
    tables: [
      {
        title: `Four turns, one GET and one POST, in process. Medians of ${ROUNDS.rounds} interleaved batches.`,
        columns: ["", "Statements", ...perLoad],
        rows,
      },
    ],
    targets: [
      { name: "Duebook's statements in a flow", value: statements.get(DUEBOOK)!, atMost: 12 },
      ...peers.flatMap((peer) =>
        LOAD_PROFILES.map(({ label, target }, index) => ({
          name: `flows per second against "${peer}", ${label}`,
          value: rates[index]!.get(DUEBOOK)! / rates[index]!.get(peer)!,
          atLeast: target,
        })),
      ),
    ],
  };
}

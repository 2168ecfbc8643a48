import { startDatabaseProxy } from "../../support/database-proxy";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { summarizeSamples, type Timing } from "../measure";
import type { Report, Suite, Target } from "../suite";
import { startBareApp } from "./bare-app";
import {
  createHttpCaller,
  createMcpCaller,
  createReplayCaller,
  CREDENTIALS,
  TOOLS,
  type Caller,
  type Recording,
  type RequestObserver,
  type ToolName,
} from "./callers";
import { seedAccounts, type SeededAccount } from "./seed-accounts";

const [LARGE, SMALL] = [1_000_000, 1_000];
const WARM_UP_ROUNDS = 60;
const TIMED_ROUNDS = 100;
const RECORDED_ROUNDS = 4;
const CONCURRENCY = 10;
const CALLS_PER_WORKER = 20;

/** A quarter of the shortest timeout that Studio allows. */
const MAX_P99_MS = 250;
const MAX_STATEMENTS = { verify_identity: 8, record_agreement: 14 };

const CHANNELS = ["HTTP", "MCP"] as const;
type Channel = (typeof CHANNELS)[number];

type Site = Awaited<ReturnType<typeof startSite>>;
type TimingLookup = (size: number, channelName: string, tool: ToolName) => Timing;

export const callsSuite: Suite = {
  name: "calls",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const bare = await startBareApp();
    cleanup.defer(bare.stop);
    const largeSite = await startSite(LARGE, bare.url, cleanup);
    const smallSite = await startSite(SMALL, bare.url, cleanup);
    return buildReport(largeSite, await measureCalls(largeSite, smallSite));
  },
};

/** Creates a database of `size` accounts, with an HTTP, an MCP and a baseline caller. */
async function startSite(size: number, bareUrl: string, cleanup: AsyncDisposableStack) {
  const { url: databaseUrl, db } = await createTemporaryDatabase(cleanup);
  const getNextAccount = await seedAccounts(databaseUrl, size);
  // Email jobs would otherwise be counted in the next call.
  const deleteJobs = () => db.job.deleteMany();
  const recordings = await recordStatements(databaseUrl, getNextAccount, deleteJobs);
  const { url, stop } = await startServer({ databaseUrl, env: CREDENTIALS });
  cleanup.defer(stop);
  const callers = {
    HTTP: createHttpCaller(url),
    MCP: createMcpCaller(url),
    bare: createReplayCaller(bareUrl, databaseUrl, recordings.HTTP),
  };
  return { size, getNextAccount, deleteJobs, recordings, callers };
}

/** Records statements through a proxy, on a separate server so that it affects no timing. */
async function recordStatements(
  databaseUrl: string,
  getNextAccount: () => SeededAccount,
  deleteJobs: () => Promise<unknown>,
): Promise<Record<Channel, Recording>> {
  const proxy = await startDatabaseProxy(databaseUrl);
  const server = await startServer({ databaseUrl: proxy.url, env: CREDENTIALS });
  const countStatements = (recording: Recording) => TOOLS.flatMap((tool) => recording[tool]).length;

  async function recordShortestCall(caller: Caller): Promise<Recording> {
    const recordings: Recording[] = [];
    for (let round = 0; round < RECORDED_ROUNDS; round++) {
      const recording: Recording = {
        account: getNextAccount(),
        verify_identity: [],
        record_agreement: [],
      };
      await caller(recording.account, (tool, request) =>
        proxy.watch((sql, values) => recording[tool].push({ sql, values }), request),
      );
      await deleteJobs();
      recordings.push(recording);
    }
    // Job polling adds statements to some rounds, so use the minimum.
    return recordings.toSorted((one, other) => countStatements(one) - countStatements(other))[0]!;
  }

  try {
    return {
      HTTP: await recordShortestCall(createHttpCaller(server.url)),
      MCP: await recordShortestCall(createMcpCaller(server.url)),
    };
  } finally {
    await server.stop().finally(proxy.stop);
  }
}

const formatConcurrentLabel = (channel: Channel): string => `${channel}, ${CONCURRENCY} at a time`;

async function measureCalls(largeSite: Site, smallSite: Site): Promise<TimingLookup> {
  const samplesMs: Record<string, number[]> = {};
  const createTimer =
    (size: number, channelName: string): RequestObserver =>
    async (tool, request) => {
      const start = performance.now();
      const response = await request();
      (samplesMs[[size, channelName, tool].join()] ??= []).push(performance.now() - start);
      return response;
    };

  // Interleave all six, so that machine load affects them equally.
  const candidates = [largeSite, smallSite].flatMap((site) =>
    Object.entries(site.callers).map(([channelName, caller]) => ({ site, channelName, caller })),
  );
  for (let round = -WARM_UP_ROUNDS; round < TIMED_ROUNDS; round++) {
    for (const { site, channelName, caller } of round % 2 === 0
      ? candidates
      : candidates.toReversed()) {
      await caller(
        site.getNextAccount(),
        createTimer(site.size, round < 0 ? "warming up" : channelName),
      );
      await site.deleteJobs();
    }
  }

  for (const channel of CHANNELS) {
    const runWorker = async (): Promise<void> => {
      for (let call = 0; call < CALLS_PER_WORKER; call++) {
        await largeSite.callers[channel](
          largeSite.getNextAccount(),
          createTimer(LARGE, formatConcurrentLabel(channel)),
        );
        await largeSite.deleteJobs();
      }
    };
    await Promise.all(Array.from({ length: CONCURRENCY }, runWorker));
  }
  return (...key) => summarizeSamples(samplesMs[key.join()]!);
}

function buildReport({ recordings }: Site, getTiming: TimingLookup): Report {
  const rows: (string | number)[][] = [];
  const targets: Target[] = [];
  for (const tool of TOOLS) {
    for (const channel of CHANNELS) {
      const name = `${tool} over ${channel}`;
      const { medianMs } = getTiming(LARGE, channel, tool);
      const bareMs = getTiming(LARGE, "bare", tool).medianMs;
      const smallMs = getTiming(SMALL, channel, tool).medianMs;
      const { p99Ms } = getTiming(LARGE, formatConcurrentLabel(channel), tool);
      const { length } = recordings[channel][tool];
      rows.push([name, medianMs, bareMs, smallMs, p99Ms, length]);
      targets.push(
        { name: `${name}, times the bare route`, value: medianMs / bareMs, atMost: 1.5 },
        {
          name: `${name}, times its time with 1,000 accounts`,
          value: medianMs / smallMs,
          atMost: 1.5,
        },
        { name: `${name}, p99 ms at ${CONCURRENCY} at a time`, value: p99Ms, atMost: MAX_P99_MS },
        { name: `${name}, statements`, value: length, atMost: MAX_STATEMENTS[tool] },
      );
    }
  }
  const title = `${TIMED_ROUNDS} calls on 1,000,000 accounts. Statements include BEGIN and COMMIT.`;
  const columns = [
    "Request",
    "Median ms",
    "Bare ms",
    "With 1,000 ms",
    `p99 ms, ${CONCURRENCY} at a time`,
    "Statements",
  ];
  return { tables: [{ title, columns, rows }], targets };
}

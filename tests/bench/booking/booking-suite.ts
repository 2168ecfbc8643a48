import type { Database } from "@/lib/platform/db/client";
import { startDatabaseProxy } from "../../support/database-proxy";
import { createHttpClient, createSignedInClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { createWorkingDayGenerator } from "../../support/working-days";
import { summarizeSamples, type Timing } from "../measure";
import { seedBenchBusiness } from "../seed-bench-business";
import type { Report, Suite } from "../suite";
import {
  AUTH_ONLY_ROUTE,
  CHAT_FORM_PAIRS,
  EMPTY_ROUTE,
  NO_TOOL_TURN,
  runBookingScenario,
  SIGNED_IN_CALENDAR,
  SIGNED_OUT_CALENDAR,
  type RequestObserver,
} from "./booking-scenario";
import { compareWithAuth } from "./compare-with-auth";

const WARM_UP_ROUNDS = 20;
const TIMED_ROUNDS = 100;
const COUNTED_ROUNDS = 3;

export const bookingSuite: Suite = {
  name: "booking",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const { url, db } = await createTemporaryDatabase(cleanup);
    await seedBenchBusiness(db);
    const authComparison = await compareWithAuth(db, url);
    return buildReport(
      await countStatements(db, url),
      await measureRequests(db, url),
      authComparison,
    );
  },
};

/** Starts a server, and runs the booking scenario `rounds` times with a new customer each time. */
async function runRounds(
  db: Database,
  databaseUrl: string,
  rounds: number,
  observe: RequestObserver,
) {
  const { id: serviceId } = await db.service.findFirstOrThrow({ where: { name: "Check-up" } });
  const date = createWorkingDayGenerator()();
  const server = await startServer({ databaseUrl });
  try {
    for (let round = 0; round < rounds; round++) {
      const customer = await createSignedInClient(server.url, db, (await createTestUser(db)).id);
      await runBookingScenario(
        { visitor: createHttpClient(server.url), customer, serviceId, date },
        observe,
      );
      // Delete email jobs, which would otherwise be counted in the next request.
      await db.job.deleteMany();
    }
  } finally {
    await server.stop();
  }
}

/** Counts statements through a proxy, in a separate pass so that it affects no timing. */
async function countStatements(db: Database, url: string): Promise<Map<string, string[]>> {
  const proxy = await startDatabaseProxy(url);
  const minimalStatements = new Map<string, string[]>();
  await runRounds(db, proxy.url, COUNTED_ROUNDS, async (name, request) => {
    const statements: string[] = [];
    const response = await proxy.watch((sql) => statements.push(sql), request);
    // Job polling adds statements to some rounds, so use the minimum.
    if (statements.length < (minimalStatements.get(name)?.length ?? Infinity))
      minimalStatements.set(name, statements);
    return response;
  }).finally(proxy.stop);
  return minimalStatements;
}

async function measureRequests(db: Database, url: string): Promise<Map<string, number[]>> {
  const samplesMs = new Map<string, number[]>();
  await runRounds(db, url, WARM_UP_ROUNDS + TIMED_ROUNDS, async (name, request) => {
    const start = performance.now();
    const response = await request();
    samplesMs.set(name, [...(samplesMs.get(name) ?? []), performance.now() - start]);
    return response;
  });
  return samplesMs;
}

function buildReport(
  statements: Map<string, string[]>,
  samplesMs: Map<string, number[]>,
  { auth, turn }: Record<"auth" | "turn", Timing>,
): Report {
  const getTiming = (name: string) => summarizeSamples(samplesMs.get(name)!.slice(WARM_UP_ROUNDS));
  const rows = [...statements].map(([name, { length }]) => {
    const { medianMs, p99Ms } = getTiming(name);
    return [name, medianMs, p99Ms, medianMs / getTiming(EMPTY_ROUTE).medianMs, length];
  });
  const runtimeStatements = statements
    .get(NO_TOOL_TURN)!
    .slice(statements.get(AUTH_ONLY_ROUTE)!.length);
  const reads = runtimeStatements.filter((sql) => sql.startsWith("SELECT")).length;
  return {
    tables: [
      {
        title: `${TIMED_ROUNDS} bookings over HTTP. Statements include sign-in, BEGIN and COMMIT.`,
        columns: ["Request", "Median ms", "p99 ms", "Times empty", "Statements"],
        rows,
      },
      {
        title: `${turn.samples} of each, interleaved.`,
        columns: ["Request", "Median ms", "p99 ms"],
        rows: [
          ["a bare route that only calls auth()", auth.medianMs, auth.p99Ms],
          ["a turn that runs no tool", turn.medianMs, turn.p99Ms],
        ],
      },
    ],
    targets: [
      {
        name: "a turn that runs no tool, times a route that only calls auth()",
        value: turn.medianMs / auth.medianMs,
        atMost: 2,
      },
      { name: "the runtime's reads in a turn with no tool", value: reads, atMost: 1 },
      {
        name: "the runtime's writes in a turn with no tool",
        value: runtimeStatements.length - reads,
        atMost: 1,
      },
      {
        name: "the signed-out calendar, times the signed-in one",
        value:
          getTiming(`page: ${SIGNED_OUT_CALENDAR}`).medianMs /
          getTiming(`page: ${SIGNED_IN_CALENDAR}`).medianMs,
        atMost: 1.5,
      },
      ...CHAT_FORM_PAIRS.map(([chat, form]) => ({
        name: `${chat}, against the form`,
        value: getTiming(chat).medianMs / getTiming(form).medianMs,
        atMost: 2,
      })),
    ],
  };
}

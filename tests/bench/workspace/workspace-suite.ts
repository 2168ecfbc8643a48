import assert from "node:assert/strict";
import { getDayInterval } from "@/lib/shared/time/calendar-date";
import { SECOND_MS } from "@/lib/shared/time/units";
import { createSignedInClient, type HttpClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { createWorkingDayGenerator } from "../../support/working-days";
import { measureInterleaved } from "../measure";
import { assertPageMatches } from "../page-assertions";
import type { Report, Suite } from "../suite";
import { measureIdleCost } from "./measure-idle-cost";
import { listPageProbes, type PageProbe } from "./page-probes";
import { seedWorkspace } from "./seed-workspace";

const [SMALL, LARGE] = [10_000, Number(process.env.BENCH_ACCOUNTS ?? 1_000_000)];
const IDLE_SECONDS = Number(process.env.BENCH_IDLE_SECONDS ?? 60);
const ROUND_COUNT = Number(process.env.BENCH_ROUNDS ?? 20);
const ROUNDS = { warmUpRounds: Math.ceil(ROUND_COUNT / 4), rounds: ROUND_COUNT };
const SCHEDULE_COUNT = 20;
const MAX_IDLE_CORES = 0.1;
const MAX_RATIO = 1.5;

const DATE = createWorkingDayGenerator()();

type Site = Awaited<ReturnType<typeof startSite>>;

async function createSeededDatabase(cleanup: AsyncDisposableStack, size: number) {
  const database = await createTemporaryDatabase(cleanup);
  const { id: staffId } = await createTestUser(database.db, { role: "owner" });
  await seedWorkspace(database, { size, staffId, date: DATE });
  return { ...database, staffId };
}

async function startSite(
  cleanup: AsyncDisposableStack,
  { url, db, staffId }: Awaited<ReturnType<typeof createSeededDatabase>>,
) {
  const server = await startServer({ databaseUrl: url });
  cleanup.defer(server.kill);
  return { server, db, owner: await createSignedInClient(server.url, db, staffId) };
}

async function measureSchedules({ server, db }: Site): Promise<Report> {
  const clients: HttpClient[] = [];
  while (clients.length < SCHEDULE_COUNT) {
    const { id } = await createTestUser(db, { role: "support" });
    clients.push(await createSignedInClient(server.url, db, id));
  }
  const measureClients = (openClients: HttpClient[]) =>
    measureIdleCost(
      server.pid,
      openClients,
      `/staff/calendar?date=${DATE}`,
      IDLE_SECONDS * SECOND_MS,
    );
  const baseline = await measureClients([]);
  const { cores, pollCount } = await measureClients(clients);
  assert(pollCount > 0 && cores > 0, `pollCount is ${pollCount} and cores is ${cores}`);
  const title = `The web server's CPU time over ${IDLE_SECONDS} s, with its periodic jobs, on the large data.`;
  const rows = [
    ["none", "0", 100 * baseline.cores],
    [String(SCHEDULE_COUNT), String(pollCount), 100 * cores],
  ];
  return {
    tables: [{ title, columns: ["Open schedules", "Polls", "% of a core"], rows }],
    targets: [
      { name: `cores for ${SCHEDULE_COUNT} idle schedules`, value: cores, atMost: MAX_IDLE_CORES },
    ],
  };
}

async function measurePages(small: Site, large: Site, probes: PageProbe[]): Promise<Report> {
  const rows = [];
  const targets: Report["targets"] = [];
  for (const { name, path, expectedPattern } of probes) {
    // An error page is fast at any size.
    const openPage = async ({ owner }: Site) =>
      assertPageMatches((await owner.open(path)).text, expectedPattern);
    try {
      const times = await measureInterleaved(
        { small: () => openPage(small), large: () => openPage(large) },
        ROUNDS,
      );
      const value = times.large.medianMs / times.small.medianMs;
      rows.push([name, times.small.medianMs, times.large.medianMs, value]);
      targets.push({ name: `${name}, large to small`, value, atMost: MAX_RATIO });
    } catch (error) {
      // Seeding takes minutes, so the remaining pages are still measured.
      console.error(`${path}: ${error.message}`);
      process.exitCode = 1;
      targets.push({ name: `${name}, errors`, value: 1, atMost: 0 });
    }
  }
  const title =
    `Medians of ${ROUNDS.rounds} over HTTP, interleaved.\n` +
    `Small: ${SMALL.toLocaleString("en-US")} each of people, accounts, appointments, payments, events and executions. Large: ${LARGE.toLocaleString("en-US")}.`;
  return { tables: [{ title, columns: ["", "Small ms", "Large ms", "Ratio"], rows }], targets };
}

export const workspaceSuite: Suite = {
  name: "workspace",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const smallDatabase = await createSeededDatabase(cleanup, SMALL);
    const largeDatabase = await createSeededDatabase(cleanup, LARGE);
    const small = await startSite(cleanup, smallDatabase);
    const large = await startSite(cleanup, largeDatabase);
    const appointment = await small.db.appointment.findFirstOrThrow({
      where: { startsAt: { gte: new Date(getDayInterval(DATE, "America/New_York").startsAt) } },
      orderBy: [{ startsAt: "asc" }, { id: "asc" }],
      include: { person: true },
    });
    const reports = [
      await measurePages(small, large, listPageProbes(DATE, appointment)),
      await measureSchedules(large),
    ];
    return {
      tables: reports.flatMap(({ tables }) => tables),
      targets: reports.flatMap(({ targets }) => targets),
    };
  },
};

import assert from "node:assert/strict";
import { caseGateway } from "@/lib/features/cases/case-gateway";
import { openOverdueCases } from "@/lib/features/cases/open-case";
import { PAGE_SIZE } from "@/lib/platform/db/pagination";
import { createTransportRegistry } from "@/lib/runtime/journal/transport-registry";
import { loadSession } from "@/lib/runtime/session/session-repository";
import { createToolCatalog } from "@/lib/runtime/tools/tool-catalog";
import { createSignedInClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer, TEST_AUTH_SECRET } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { measureInterleaved } from "../measure";
import type { Report, Suite } from "../suite";
import { HOT_LOCK_KEYS, seedJournal, type JournalSize } from "./seed-journal";

const SMALL: JournalSize = { executions: 3_000, openCases: 100, settledCases: 200 };
const LARGE: JournalSize = { executions: 1_000_000, openCases: 10_000, settledCases: 20_000 };

const ROUNDS = { warmUpRounds: 20, rounds: 60 };
const MAX_CONSTANT_RATIO = 1.5;

type Site = Awaited<ReturnType<typeof startSite>>;

interface Probe {
  name: string;
  run(site: Site): Promise<unknown>;
  isConstantTime?: boolean;
}

/** Checks the number of case links, because an error page is fast at any size. */
const createListProbe = (path: string, rows: number) => async (site: Site) => {
  const { text } = await site.staff.open(path);
  assert.equal(text.split('href="/staff/cases/').length - 1, rows, path);
};

const PROBES: Probe[] = [
  {
    name: "page: the queue",
    run: createListProbe("/staff/inbox", PAGE_SIZE),
    isConstantTime: true,
  },
  { name: "page: settled cases", run: createListProbe("/staff/inbox?state=closed", PAGE_SIZE) },
  { name: "page: search, many matches", run: createListProbe("/staff/inbox?q=loan", PAGE_SIZE) },
  { name: "page: search, one match", run: createListProbe("/staff/inbox?q=customer42@", 1) },
  {
    name: "page: a case",
    run: async ({ staff }) =>
      assert.match((await staff.open("/staff/cases/case-42")).text, /Customer 42/),
    isConstantTime: true,
  },
  {
    name: "the overdue claim scan",
    run: ({ services }) => openOverdueCases(services),
    isConstantTime: true,
  },
  {
    name: "a turn's journal look-ups",
    run: async ({ services }) =>
      assert((await loadSession(services.db, "session", HOT_LOCK_KEYS)).execution),
    isConstantTime: true,
  },
];

async function startSite(cleanup: AsyncDisposableStack, size: JournalSize) {
  const { url, db } = await createTemporaryDatabase(cleanup);
  const { id } = await createTestUser(db, { role: "support" });
  await seedJournal(url, size, id);
  assert.equal(await db.case.count({ where: { state: "open" } }), size.openCases);
  const server = await startServer({ databaseUrl: url });
  cleanup.defer(server.kill);
  const services = {
    db,
    clock: Date.now,
    transportRegistry: createTransportRegistry([], TEST_AUTH_SECRET),
    catalog: createToolCatalog([], {}, []),
    caseGateway,
  };
  return { services, staff: await createSignedInClient(server.url, db, id) };
}

function describeJournalSize({ executions, openCases, settledCases }: JournalSize) {
  const [all, open, settled] = [executions, openCases, settledCases].map((count) =>
    count.toLocaleString("en-US"),
  );
  return `${all} executions, ${open} open cases and ${settled} settled`;
}

export const queueSuite: Suite = {
  name: "queue",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const small = await startSite(cleanup, SMALL);
    const large = await startSite(cleanup, LARGE);
    const rows = [];
    const targets: Report["targets"] = [];
    for (const { name, run, isConstantTime } of PROBES) {
      const times = await measureInterleaved(
        { small: () => run(small), large: () => run(large) },
        ROUNDS,
      );
      const value = times.large.medianMs / times.small.medianMs;
      rows.push([name, times.small.medianMs, times.large.medianMs, value]);
      if (isConstantTime)
        targets.push({ name: `${name}, large to small`, value, atMost: MAX_CONSTANT_RATIO });
    }
    const title =
      `Medians of ${ROUNDS.rounds}, interleaved; pages over HTTP.\n` +
      `Small: ${describeJournalSize(SMALL)}. Large: ${describeJournalSize(LARGE)}.`;
    return { tables: [{ title, columns: ["", "Small ms", "Large ms", "Ratio"], rows }], targets };
  },
};

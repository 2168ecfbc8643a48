import assert from "node:assert/strict";
import { countStaleAllocations, refreshStaleAllocations } from "@/lib/features/billing";
import type { Database } from "@/lib/platform/db/client";
import { SECOND_MS } from "@/lib/shared/time/units";
import { createSignedInClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { measureInterleaved } from "../measure";
import { assertPageMatches } from "../page-assertions";
import { seedBenchBusiness } from "../seed-bench-business";
import type { Report, Suite } from "../suite";
import {
  CHARGE_MINOR,
  seedLedgers,
  UNPAID_CHARGE_COUNT,
  VERIFICATION_ANSWERS,
} from "./seed-ledgers";

const ENTRY_COUNTS = { short: 100, long: 10_000 };
const ROUNDS = { warmUpRounds: 10, rounds: 30 };
const MAX_RATIO = 3;
const STALE_ACCOUNT_COUNT = Number(process.env.BENCH_STALE_ACCOUNTS ?? 20_000);

const BALANCE = (UNPAID_CHARGE_COUNT * CHARGE_MINOR) / 100;
const BALANCE_PATTERN = new RegExp(`\\$${BALANCE}\\.00`);

type Clients = Awaited<ReturnType<typeof createClients>>;

const READ_PROBES: Record<string, (clients: Clients) => Promise<void>> = {
  async "the customer's bill"({ customer }) {
    assertPageMatches((await customer.open("/billing")).text, BALANCE_PATTERN);
  },
  async "the staff page"({ staff, accountId }) {
    assertPageMatches((await staff.open(`/staff/accounts/${accountId}`)).text, BALANCE_PATTERN);
  },
  async account_summary({ customer }) {
    assert.equal((await customer.invoke("account_summary", {})).data.balance, BALANCE);
  },
};

async function createClients(origin: string, db: Database, accountId: string) {
  const createClient = async (fields) =>
    createSignedInClient(origin, db, (await createTestUser(db, fields)).id);
  const customer = await createClient({ email: `${accountId}@example.com` });
  assert.equal(
    (await customer.invoke("verify_identity", VERIFICATION_ANSWERS)).status,
    "completed",
  );
  return { accountId, customer, staff: await createClient({ role: "support" }) };
}

/** With no requests in flight, and without the timer's wait between runs. */
async function measureRefreshRate(url: string, db: Database): Promise<number> {
  await seedLedgers(url, "stale", STALE_ACCOUNT_COUNT, UNPAID_CHARGE_COUNT);
  const startedAt = performance.now();
  while ((await countStaleAllocations(db)) > 0) await refreshStaleAllocations(db);
  return (STALE_ACCOUNT_COUNT * SECOND_MS) / (performance.now() - startedAt);
}

export const ledgerSuite: Suite = {
  name: "ledger",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const { url, db } = await createTemporaryDatabase(cleanup);
    await seedBenchBusiness(db);
    const accountsPerSecond = await measureRefreshRate(url, db);
    for (const [prefix, entryCount] of Object.entries(ENTRY_COUNTS))
      await seedLedgers(url, prefix, 1, entryCount);
    await refreshStaleAllocations(db, Infinity);
    const server = await startServer({ databaseUrl: url });
    cleanup.defer(server.kill);
    const short = await createClients(server.url, db, "short-1");
    const long = await createClients(server.url, db, "long-1");

    const rows = [];
    const targets: Report["targets"] = [];
    for (const [name, runProbe] of Object.entries(READ_PROBES)) {
      const times = await measureInterleaved(
        { short: () => runProbe(short), long: () => runProbe(long) },
        ROUNDS,
      );
      const value = times.long.medianMs / times.short.medianMs;
      rows.push([name, times.short.medianMs, times.long.medianMs, value]);
      targets.push({ name: `${name}, 10,000 entries to 100`, value, atMost: MAX_RATIO });
    }
    return {
      tables: [
        {
          title: `Medians of ${ROUNDS.rounds} over HTTP, interleaved.`,
          columns: ["", "100 entries, ms", "10,000 entries, ms", "Ratio"],
          rows,
        },
        {
          title: `The periodic refresh of stale accounts, with ${UNPAID_CHARGE_COUNT} charges each.`,
          columns: ["Accounts", "Accounts per second"],
          rows: [[STALE_ACCOUNT_COUNT.toLocaleString("en-US"), accountsPerSecond]],
        },
      ],
      targets,
    };
  },
};

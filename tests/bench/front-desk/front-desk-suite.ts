import assert from "node:assert/strict";
import { loadDashboard } from "@/lib/features/reports/load-dashboard";
import { createSignedInClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { createWorkingDayGenerator } from "../../support/working-days";
import { measureInterleaved } from "../measure";
import type { Report, Suite } from "../suite";
import { APPOINTMENTS_PER_DAY, getContactDetails, seedClinic } from "./seed-clinic";

const [SMALL, LARGE] = [10_000, Number(process.env.BENCH_ACCOUNTS ?? 1_000_000)];
const ROUNDS = { warmUpRounds: 15, rounds: 40 };
const MAX_CONSTANT_RATIO = 1.5;
const MAX_DASHBOARD_RATIO = 3;

const DATE = createWorkingDayGenerator()();
const KNOWN_CONTACT = getContactDetails(4242);

type Site = Awaited<ReturnType<typeof startSite>>;

// Each probe validates its response, because an error page is fast at any size.
const createSearchProbe = (q: string) => async (site: Site) => {
  const { json } = await site.staff.request(`/api/staff/people?q=${encodeURIComponent(q)}`);
  assert(json.people.length > 0, q);
};

const PROBES: Record<string, (site: Site) => Promise<void>> = {
  async "the day view"({ staff }) {
    const { text } = await staff.open(`/staff/calendar?date=${DATE}`);
    assert.equal(new Set(text.match(/appointment=APT[\w-]+/g)).size, APPOINTMENTS_PER_DAY);
  },
  "search: two letters": createSearchProbe("ma"),
  "search: a full name": createSearchProbe("Ana Baba"),
  "search: an email": createSearchProbe(KNOWN_CONTACT.email),
  "search: a phone number": createSearchProbe(KNOWN_CONTACT.phone.slice(2)),
  "search: an account number": createSearchProbe(KNOWN_CONTACT.accountNumber),
  async "a person's page"({ staff }) {
    assert.match((await staff.open("/staff/people/person-0004242")).text, /APT-00004242/);
  },
  async "the dashboard"({ staff }) {
    assert.match(
      (await staff.open("/staff/dashboard")).text,
      /Owed now<\/dt><dd[^>]*><a[^>]*>\$[1-9]/,
    );
  },
  async "the dashboard's queries, uncached"({ db }) {
    const { receivables } = await loadDashboard(
      { db, actor: null, now: Date.now() },
      "America/New_York",
    );
    assert(receivables.aging.every((totalMinor) => totalMinor > 0));
  },
  async "the customer's calendar"({ customer }) {
    assert.match((await customer.open("/step")).text, /\d:\d\d [AP]M/);
  },
};

async function createSeededDatabase(cleanup: AsyncDisposableStack, size: number) {
  const database = await createTemporaryDatabase(cleanup);
  await seedClinic(database, size);
  return database;
}

async function startSite(
  cleanup: AsyncDisposableStack,
  { url, db }: Awaited<ReturnType<typeof createSeededDatabase>>,
) {
  const server = await startServer({ databaseUrl: url });
  cleanup.defer(server.kill);
  const staff = await createSignedInClient(
    server.url,
    db,
    (await createTestUser(db, { role: "support" })).id,
  );
  const customer = await createSignedInClient(server.url, db, (await createTestUser(db)).id);
  const offer = await customer.invoke("book", { service: "Check-up", date: DATE });
  assert.equal(offer.status, "needs_selection");
  return { staff, customer, db };
}

export const frontDeskSuite: Suite = {
  name: "front-desk",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    // Seed both first, or the small site's slot selection would expire during the large seed.
    const databases = [
      await createSeededDatabase(cleanup, SMALL),
      await createSeededDatabase(cleanup, LARGE),
    ];
    const small = await startSite(cleanup, databases[0]);
    const large = await startSite(cleanup, databases[1]);
    const rows = [];
    const targets: Report["targets"] = [];
    for (const [name, run] of Object.entries(PROBES)) {
      const times = await measureInterleaved(
        { small: () => run(small), large: () => run(large) },
        ROUNDS,
      );
      const value = times.large.medianMs / times.small.medianMs;
      rows.push([name, times.small.medianMs, times.large.medianMs, value]);
      const atMost = name.includes("dashboard") ? MAX_DASHBOARD_RATIO : MAX_CONSTANT_RATIO;
      targets.push({ name: `${name}, large to small`, value, atMost });
    }
    const title =
      `Medians of ${ROUNDS.rounds} over HTTP, interleaved, with ${APPOINTMENTS_PER_DAY} appointments a day.\n` +
      `Small: ${SMALL.toLocaleString("en-US")} each of appointments, people and accounts. Large: ${LARGE.toLocaleString("en-US")}.`;
    return { tables: [{ title, columns: ["", "Small ms", "Large ms", "Ratio"], rows }], targets };
  },
};

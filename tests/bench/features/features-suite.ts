import { startFakeStripe } from "@/tests/features/payments/fake-stripe";
import { createTemporaryDirectory } from "@/tests/support/temporary-directory";
import { createSignedInClient } from "../../support/http-client";
import { createTemporaryDatabase } from "../../support/postgres";
import { startServer } from "../../support/server";
import { createTestUser } from "../../support/sign-up";
import { measureInterleaved } from "../measure";
import { createSiteSettings } from "../site-settings";
import type { Report, Suite, Target } from "../suite";
import { CHANNEL_DRIVERS } from "./channel-drivers";
import { COMMAND_PROBES } from "./command-probes";
import { measureScenarios, ROUNDS } from "./measure-scenarios";
import { METRICS_TOKEN, type BenchmarkProbe, type BenchmarkSite } from "./probe";
import { seedBusiness } from "./seed-business";
import { STAFF_PROBES } from "./staff-probes";

const [SMALL, LARGE] = [1_000, 100_000];
const MAX_CONSTANT_RATIO = 1.5;
const MAX_LINEAR_RATIO = (1.2 * LARGE) / SMALL;

const PAGE_ROUNDS = { warmUpRounds: 3, rounds: 15 };
const COMMAND_ROUNDS = { warmUpRounds: 0, rounds: 3 };
const SINGLE_ROUND = { warmUpRounds: 0, rounds: 1 };

async function startSite(cleanup: AsyncDisposableStack, size: number): Promise<BenchmarkSite> {
  const { url: databaseUrl, db } = await createTemporaryDatabase(cleanup);
  const { id: ownerId } = await createTestUser(db, { role: "owner" });
  await seedBusiness({ url: databaseUrl, db }, size, ownerId);
  const settings = {
    ...(await createSiteSettings(cleanup)),
    DATABASE_URL: databaseUrl,
    METRICS_TOKEN,
  };
  const stripe = await startFakeStripe(Date.now);
  cleanup.defer(stripe.stop);
  // The server accepts a loopback Stripe URL only in demo mode.
  const stripeEnv = {
    DUEBOOK_DEMO: "true",
    DUEBOOK_DEMO_STRIPE: stripe.url,
    STRIPE_SECRET_KEY: "sk_test_fake",
    STRIPE_WEBHOOK_SECRET: "whsec_fake",
  };
  const { url, kill } = await startServer({ databaseUrl, env: { ...settings, ...stripeEnv } });
  cleanup.defer(kill);
  const directory = await createTemporaryDirectory();
  cleanup.defer(directory.remove);
  const restoreDatabase = await createTemporaryDatabase(cleanup);
  await restoreDatabase.db.outreachCursor.deleteMany();
  return {
    size,
    url,
    db,
    settings,
    directory: directory.path,
    restoreUrl: restoreDatabase.url,
    owner: await createSignedInClient(url, db, ownerId),
  };
}

function createScalingTarget(name: string, [smallMs, largeMs]: number[], isLinear = false): Target {
  return {
    name: `${name}, large to small`,
    value: largeMs / smallMs,
    atMost: isLinear ? MAX_LINEAR_RATIO : MAX_CONSTANT_RATIO,
  };
}

async function reportScenarios(sites: BenchmarkSite[]): Promise<Report> {
  const tools = await measureScenarios(sites);
  const title =
    `Median ms of ${ROUNDS}, with 1,000 and then 100,000 rows in each table. A write includes its preview\n` +
    "and its approval, and a form includes the pages that it leads to. Stripe is the tests' fake.";
  const rows = tools.map(({ tool, channels }) => [
    tool,
    ...Object.keys(CHANNEL_DRIVERS).map((name) =>
      (channels.find(({ channel }) => channel === name)?.mediansMs ?? [])
        .map((ms) => ms.toFixed(1))
        .join(" / "),
    ),
  ]);
  return {
    tables: [{ title, columns: ["Tool", ...Object.keys(CHANNEL_DRIVERS)], rows }],
    targets: tools.flatMap(({ tool, channels }) =>
      channels.map(({ channel, mediansMs }) =>
        createScalingTarget(`${tool} by ${channel}`, mediansMs),
      ),
    ),
  };
}

async function reportProbes(
  [small, large]: BenchmarkSite[],
  title: string,
  probes: BenchmarkProbe[],
  rounds: typeof SINGLE_ROUND,
): Promise<Report> {
  const rows = [];
  const targets = [];
  for (const { name, isLinear, run } of probes) {
    const times = await measureInterleaved(
      { small: () => run(small), large: () => run(large) },
      isLinear ? SINGLE_ROUND : rounds,
    );
    const mediansMs = [times.small.medianMs, times.large.medianMs];
    const target = createScalingTarget(name, mediansMs, isLinear);
    rows.push([name, ...mediansMs, target.value, times.large.samples]);
    targets.push(target);
  }
  return {
    tables: [{ title, columns: ["", "Small ms", "Large ms", "Ratio", "Runs"], rows }],
    targets,
  };
}

export const featuresSuite: Suite = {
  name: "features",
  needsPostgres: true,
  async run() {
    await using cleanup = new AsyncDisposableStack();
    const sites = await Promise.all([SMALL, LARGE].map((size) => startSite(cleanup, size)));
    const parts = [
      await reportProbes(sites, "For staff, over HTTP.", STAFF_PROBES, PAGE_ROUNDS),
      await reportScenarios(sites),
      await reportProbes(sites, "Commands, each in a new process.", COMMAND_PROBES, COMMAND_ROUNDS),
    ];
    return {
      tables: parts.flatMap(({ tables }) => tables),
      targets: parts.flatMap(({ targets }) => targets),
    };
  },
};

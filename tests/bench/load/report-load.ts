import { SECOND_MS } from "@/lib/shared/time/units";
import { summarizeSamples } from "../measure";
import type { Report, Table, Target } from "../suite";
import { SCENARIO_OUTCOMES, type MetricsCollector } from "./metrics-collector";
import type { MemoryUsage } from "./read-memory";
import { SCENARIOS } from "./scenarios";

const MAX_MEMORY_MB = 500;

/** The first quarter is excluded, because the heap is still growing to its steady size. */
const MAX_MEMORY_GROWTH_RATIO = 1.1;

const MAX_ERRORS_SHOWN = 10;

interface LoadRun {
  title: string;
  startsAt: number;
  endsAt: number;
  metrics: MetricsCollector;
  memory: { at: number; servers: MemoryUsage[] }[];
  errorLogLines: string[];
  overlaps: number;
  doubleBookingCount: number;
  mismatchCount: number;
  storedPlanCount: number;
  emailCount: number;
  dueJobCount: number;
}

type ReportSection = { table: Table; targets: Target[] };

/** Returns the fraction of the run that has elapsed at `at`, from 0 to 1. */
const calculateProgress = ({ startsAt, endsAt }: LoadRun, at: number) =>
  (at - startsAt) / (endsAt - startsAt);

const createZeroTarget = (name: string, value: number): Target => ({ name, value, atMost: 0 });

function reportRequests({
  title,
  metrics,
  startsAt,
  endsAt,
  errorLogLines,
}: LoadRun): ReportSection {
  const seconds = (endsAt - startsAt) / SECOND_MS;
  const kinds = [...metrics.samplesMs].toSorted(([one], [other]) => one.localeCompare(other));
  kinds.push(["all", kinds.flatMap(([, samplesMs]) => samplesMs)]);
  const rows = kinds.map(([kind, samplesMs]) => {
    const { samples, medianMs, p99Ms } = summarizeSamples(samplesMs);
    return [kind, samples, samples / seconds, medianMs, p99Ms];
  });
  return {
    table: { title, columns: ["Request", "Count", "A second", "Median ms", "p99 ms"], rows },
    targets: [
      createZeroTarget("5xx responses and error pages", metrics.serverErrors.length),
      createZeroTarget("errors in the servers' logs", errorLogLines.length),
      createZeroTarget(
        "scenarios with an unexpected response or a rate limit",
        metrics.scenarioErrors.length,
      ),
    ],
  };
}

function reportScenarios(run: LoadRun): ReportSection {
  const scenarios = SCENARIOS.map(({ name, writes }) => {
    const own = run.metrics.outcomes.filter(({ scenario }) => scenario === name);
    const counts = SCENARIO_OUTCOMES.map(
      (each) => own.filter(({ outcome }) => outcome === each).length,
    );
    const late = own.filter(
      ({ outcome, at }) => outcome === "done" && calculateProgress(run, at) > 0.9,
    );
    return { name, writes, counts, done: counts[0], lost: counts[1], late: late.length };
  });
  const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0);
  const reportedPlanCount = total(
    scenarios.filter(({ writes }) => writes === "plan").map(({ done }) => done),
  );
  return {
    table: {
      title: `Scenario outcomes. ${run.emailCount} emails arrived, and ${run.dueJobCount} jobs were still due.`,
      columns: ["Scenario", ...SCENARIO_OUTCOMES, "done in the last tenth"],
      rows: scenarios.map(({ name, counts, late }) => [name, ...counts, late]),
    },
    targets: [
      createZeroTarget("overlapping appointments in the database", run.overlaps),
      createZeroTarget("slots confirmed to two clients at once", run.doubleBookingCount),
      createZeroTarget("appointments that differ from their last response", run.mismatchCount),
      createZeroTarget(
        "difference between stored and reported plans",
        Math.abs(run.storedPlanCount - reportedPlanCount),
      ),
      // Without these, a run that did nothing would meet all the others.
      createZeroTarget(
        "scenarios never done in the last tenth",
        scenarios.filter(({ late }) => !late).length,
      ),
      {
        name: "slots lost to another client",
        value: total(scenarios.map(({ lost }) => lost)),
        atLeast: 1,
      },
      { name: "emails received", value: run.emailCount, atLeast: 1 },
    ],
  };
}

function reportMemory(run: LoadRun): ReportSection {
  const servers = run.memory[0].servers.map((_, index) => {
    // A server that has died reads as NaN, which meets no target.
    const samples = run.memory.map(({ at, servers }) => ({
      quarter: Math.floor(4 * calculateProgress(run, at)),
      launcherMb: servers[index]?.launcherMb,
      mb: servers[index]?.webMb || NaN,
    }));
    const quarters = [0, 1, 2, 3].map((each) => {
      const within = samples.filter(({ quarter }) => quarter === each);
      return within.reduce((sum, { mb }) => sum + mb, 0) / within.length;
    });
    const peak = Math.max(...samples.map(({ mb }) => mb));
    return { name: `server ${index + 1}`, quarters, peak, launcherMb: samples.at(-1).launcherMb };
  });
  if (servers.length === 0) throw new Error("`ps` lists no server.");
  return {
    table: {
      title:
        "Resident MB of each web server: each quarter's mean, and the peak. Its launcher is another process.",
      columns: ["", "First", "Second", "Third", "Last", "Peak", "The launcher, besides"],
      rows: servers.map(({ name, quarters, peak, launcherMb }) => [
        name,
        ...quarters,
        peak,
        launcherMb,
      ]),
    },
    targets: servers.flatMap(({ name, quarters, peak }) => [
      { name: `${name}, peak MB`, value: peak, atMost: MAX_MEMORY_MB },
      {
        name: `${name}, last quarter's memory to the second's`,
        value: quarters[3] / quarters[1],
        atMost: MAX_MEMORY_GROWTH_RATIO,
      },
    ]),
  };
}

export function reportLoad(run: LoadRun): Report {
  for (const errors of [run.metrics.serverErrors, run.errorLogLines, run.metrics.scenarioErrors]) {
    for (const error of [...new Set(errors)].slice(0, MAX_ERRORS_SHOWN)) console.error(error);
  }
  const parts = [reportRequests(run), reportScenarios(run), reportMemory(run)];
  return {
    tables: parts.map(({ table }) => table),
    targets: parts.flatMap(({ targets }) => targets),
  };
}

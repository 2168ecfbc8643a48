/** Collects request durations and scenario outcomes. */
export function createMetricsCollector() {
  const samplesMs = new Map<string, number[]>();
  const outcomes: { scenario: string; outcome: ScenarioOutcome; at: number }[] = [];
  const serverErrors: string[] = [];
  const scenarioErrors: string[] = [];

  async function time<T>(kind: string, request: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const response = await request();
    if (!samplesMs.has(kind)) samplesMs.set(kind, []);
    samplesMs.get(kind).push(performance.now() - start);
    return response;
  }

  /** `run` throws on any unexpected response, such as a rate limit. */
  async function runScenario(scenario: string, run: () => Promise<ScenarioOutcome>): Promise<void> {
    const outcome = await run().catch((error): ScenarioOutcome => {
      scenarioErrors.push(`${scenario}: ${error.message} ${error.cause ?? ""}`);
      return "failed";
    });
    outcomes.push({ scenario, outcome, at: performance.now() });
  }

  return { samplesMs, outcomes, serverErrors, scenarioErrors, time, runScenario };
}

export type MetricsCollector = ReturnType<typeof createMetricsCollector>;

export const SCENARIO_OUTCOMES = ["done", "slot lost", "skipped", "failed"] as const;
export type ScenarioOutcome = (typeof SCENARIO_OUTCOMES)[number];

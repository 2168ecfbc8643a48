export interface Timing {
  medianMs: number;
  /** With fewer than 100 samples this is the slowest. */
  p99Ms: number;
  samples: number;
}

/** Times `candidates` in interleaved rounds, so that machine load affects them equally. */
export async function measureInterleaved<Name extends string>(
  candidates: Record<Name, () => unknown>,
  { rounds, warmUpRounds }: { rounds: number; warmUpRounds: number },
): Promise<Record<Name, Timing>> {
  const entries = Object.entries<() => unknown>(candidates).map(([name, run]) => ({
    name,
    run,
    samplesMs: [] as number[],
  }));
  for (let round = -warmUpRounds; round < rounds; round++) {
    // Alternating the order distributes garbage collection pauses evenly.
    for (const { run, samplesMs } of round % 2 === 0 ? entries : entries.toReversed()) {
      const start = performance.now();
      await run();
      if (round >= 0) samplesMs.push(performance.now() - start);
    }
  }
  const timings = entries.map(({ name, samplesMs }) => [name, summarizeSamples(samplesMs)]);
  return Object.fromEntries(timings) as Record<Name, Timing>;
}

/** For a suite that takes its own samples, such as one for each step of a flow. */
export function summarizeSamples(samplesMs: number[]): Timing {
  const sorted = samplesMs.toSorted((a, b) => a - b);
  const getPercentile = (fraction: number): number =>
    sorted[Math.ceil(fraction * sorted.length) - 1] ?? NaN;
  return { medianMs: getPercentile(0.5), p99Ms: getPercentile(0.99), samples: sorted.length };
}

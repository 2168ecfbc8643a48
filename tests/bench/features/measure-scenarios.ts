import assert from "node:assert/strict";
import { createSignedInClient } from "@/tests/support/http-client";
import { createSeededRandom } from "@/tests/support/seeded-random";
import { createTestUser } from "@/tests/support/sign-up";
import { AGENT_CLIENTS } from "../agent-clients";
import { summarizeSamples } from "../measure";
import { CHANNEL_DRIVERS } from "./channel-drivers";
import type { BenchmarkSite } from "./probe";
import { getAccountHolder, SCENARIO_STEPS } from "./scenario";

const WARM_UP_ROUNDS = 2;
export const ROUNDS = 9;

const SEED = 4242;

/** Allocates each account that is eligible for a payment plan at most once, in random order. */
function createAccountAllocator({ size }: BenchmarkSite): () => number {
  const random = createSeededRandom(SEED);
  const taken = new Set<number>();
  return () => {
    let n: number;
    do n = Math.floor(random() * size);
    while (taken.has(n) || n % 97 < 70);
    taken.add(n);
    return n;
  };
}

/** Signs in the holder of account `n`. The returned function runs and times one scenario step. */
async function startScenario({ url, db }: BenchmarkSite, channel: string, n: number) {
  const holder = getAccountHolder(n);
  const phone = `+1415${2_000_000 + n}`;
  const { id } = await createTestUser(db, { email: holder.email });
  await db.person.updateMany({ where: { userId: id }, data: { phone } });
  const sendRequest = CHANNEL_DRIVERS[channel](await createSignedInClient(url, db, id));
  const caller =
    channel in AGENT_CLIENTS ? { name: "Robin Ames", phone: phone.replace("415", "212") } : {};
  const person = { ...holder, phone, caller, reference: undefined };

  return async (step: (typeof SCENARIO_STEPS)[number]) => {
    const [tool, input, message, expectedPattern] = step(person);
    if (channel === "chat" && message === null) return null;
    const start = performance.now();
    const readResult = await sendRequest({ tool, input, message });
    const ms = performance.now() - start;
    const resultJson = JSON.stringify(await readResult());
    assert.match(resultJson, expectedPattern, `${tool} by ${channel}: ${resultJson}`);
    person.reference ??= /APT-\w+/.exec(resultJson)?.[0];
    // Delete email jobs, which would otherwise be timed in the next step.
    await db.job.deleteMany();
    return { tool, ms };
  };
}

/** Returns the median time per tool, channel and site. Sites are interleaved at every step. */
export async function measureScenarios(sites: BenchmarkSite[]) {
  const allocators = sites.map(createAccountAllocator);
  const samplesMs: Record<string, Record<string, number[][]>> = {};
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const channel of Object.keys(CHANNEL_DRIVERS)) {
      const stepRunners = await Promise.all(
        sites.map((site, at) => startScenario(site, channel, allocators[at]())),
      );
      for (const step of SCENARIO_STEPS) {
        const turns = [...stepRunners.entries()];
        for (const [at, runStep] of round % 2 === 0 ? turns : turns.toReversed()) {
          const taken = await runStep(step);
          if (round < 0 || !taken) continue;
          ((samplesMs[taken.tool] ??= {})[channel] ??= sites.map(() => []))[at].push(taken.ms);
        }
      }
    }
  }
  return Object.entries(samplesMs).map(([tool, channels]) => ({
    tool,
    channels: Object.entries(channels).map(([channel, siteSamples]) => ({
      channel,
      mediansMs: siteSamples.map((samples) => summarizeSamples(samples).medianMs),
    })),
  }));
}

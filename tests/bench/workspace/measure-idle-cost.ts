import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@/lib/shared/time/units";
import type { HttpClient } from "../../support/http-client";

/** As in `live-updates.tsx`, it starts when the previous response arrives. */
const POLL_INTERVAL_MS = 2 * SECOND_MS;

/** Linux reports CPU time in units of 1/USER_HZ, and USER_HZ is 100. */
const CLOCK_TICK_MS = 10;

/** Lets the garbage collection and compilation that follow the page loads end. */
const WARM_UP_MS = 10 * SECOND_MS;

/** The user and system time of all threads of `pid`. */
async function readCpuMs(pid: number): Promise<number> {
  const stat = await readFile(`/proc/${pid}/stat`, "utf8");
  const [userTicks, systemTicks] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  return (Number(userTicks) + Number(systemTicks)) * CLOCK_TICK_MS;
}

async function readChangeToken(client: HttpClient, path: string): Promise<string> {
  const token = /token\\":\\"(\d+-\d+)/.exec((await client.open(path)).text)?.[1];
  assert(token, `${path} has no change token`);
  return token;
}

/** Opens `path` in each of `clients`, polls, and returns the mean CPU use of `pid` over `durationMs`. */
export async function measureIdleCost(
  pid: number,
  clients: HttpClient[],
  path: string,
  durationMs: number,
) {
  const tokens = await Promise.all(clients.map((client) => readChangeToken(client, path)));
  let pollCount = 0;
  let isPolling = true;

  async function pollUntilStopped(client: HttpClient, index: number) {
    let token = tokens[index];
    await sleep((POLL_INTERVAL_MS * index) / clients.length);
    while (isPolling) {
      const headers = { accept: "application/json" };
      const { json, text } = await client.request(`/api/staff/live?token=${token}`, { headers });
      // After a change, a browser would also render the page again.
      assert.equal(json?.hasChanged, false, text);
      token = json.token;
      pollCount += 1;
      await sleep(POLL_INTERVAL_MS);
    }
  }

  async function sampleCpu() {
    await sleep(WARM_UP_MS);
    const start = { cpuMs: await readCpuMs(pid), at: performance.now(), pollCount };
    await sleep(durationMs);
    const cores = ((await readCpuMs(pid)) - start.cpuMs) / (performance.now() - start.at);
    return { cores, pollCount: pollCount - start.pollCount };
  }

  try {
    const [cost] = await Promise.all([
      sampleCpu().finally(() => (isPolling = false)),
      ...clients.map(pollUntilStopped),
    ]);
    return cost;
  } finally {
    isPolling = false;
  }
}

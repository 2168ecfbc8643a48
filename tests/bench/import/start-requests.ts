import { setTimeout as sleep } from "node:timers/promises";
import { generateAccountIdentifiers } from "@/lib/features/billing";
import { getAccountOverview } from "@/lib/features/billing/accounts/get-account-overview";
import { searchAccounts } from "@/lib/features/billing/accounts/search-accounts";
import { summarizeSamples } from "../measure";

const REQUEST_INTERVAL_MS = 250;

/**
 * Repeats the queries of an account search and of an account's page, in the importing process.
 * Returns a function that stops them and returns their latency.
 */
export async function startRequests(context) {
  const identifiers = { number: "PROBE-1", ...generateAccountIdentifiers("PROBE-1") };
  const { id } = await context.db.account.create({
    data: { ...identifiers, firstName: "Pat", lastName: "Probe" },
  });
  async function sendRequest() {
    await searchAccounts({ ...context }, { q: "Probe", page: 1 });
    await getAccountOverview({ ...context }, id);
  }
  await sendRequest();

  const samplesMs: number[] = [];
  const controller = new AbortController();
  const loop = (async () => {
    while (!controller.signal.aborted) {
      // Measured from the scheduled time, so that a blocked event loop counts.
      const scheduledAt = performance.now() + REQUEST_INTERVAL_MS;
      await sleep(REQUEST_INTERVAL_MS);
      await sendRequest();
      samplesMs.push(performance.now() - scheduledAt);
    }
  })();
  return async () => {
    controller.abort();
    await loop;
    return { ...summarizeSamples(samplesMs), maxMs: Math.max(...samplesMs) };
  };
}

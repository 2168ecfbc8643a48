// Runs the jobs that are due at `now`, and prints the peak retained heap size in bytes.
import { composeApplication } from "@/lib/bootstrap/application";
import { assembleTools } from "@/lib/bootstrap/assemble-tools";
import { createStripeClient } from "@/lib/features/payments/stripe/stripe-client";
import { connectDatabase } from "@/lib/platform/db/client";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { TEST_AUTH_SECRET as secret } from "../../support/server";

const [databaseUrl, stripeUrl, now] = process.argv.slice(2);
const clock = () => Number(now);
const url = "https://book.clinic.example";
const db = connectDatabase(databaseUrl, 4);
const { jobs } = composeApplication({
  ...{ db, clock, secret, model: null, stripe: createStripeClient("sk_test_fake", stripeUrl) },
  mailer: { addresses: async () => ({ from: null, portalUrl: url }), send: async () => {} },
  ...assembleTools([], { secret, url, clock, env: {} }),
});

let peakRetainedBytes = 0;
function sampleHeapUsage() {
  globalThis.gc();
  peakRetainedBytes = Math.max(peakRetainedBytes, process.memoryUsage().heapUsed);
}

console.log("ready");
const samplingTimer = setInterval(sampleHeapUsage, 5_000);
await runDueJobs(jobs);
clearInterval(samplingTimer);
sampleHeapUsage();
await db.$disconnect();
process.stdout.write(`kept ${peakRetainedBytes}\n`, () => process.exit());

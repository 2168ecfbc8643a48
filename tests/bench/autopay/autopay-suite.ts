import assert from "node:assert/strict";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { startFakeStripe } from "@/tests/features/payments/fake-stripe";
import { createTemporaryDatabase } from "../../support/postgres";
import { startProcess } from "../../support/start-process";
import type { Suite } from "../suite";
import { DUE_AT, INSTALLMENT_MINOR, seedDueInstallments } from "./seed-due-installments";

const LARGE = Number(process.env.BENCH_INSTALMENTS ?? 100_000);
const SMALL = Math.ceil(LARGE / 10);

/** Charges `count` installments. The first runner is killed halfway, during a Stripe request. */
async function chargeAllInstallments(count: number) {
  await using cleanup = new AsyncDisposableStack();
  const { url, db } = await createTemporaryDatabase(cleanup);
  const stripe = await startFakeStripe(() => DUE_AT);
  cleanup.defer(stripe.stop);
  await seedDueInstallments(url, count, stripe.addObject("payment_method", {}).id);

  let server;
  let attemptCount = 0;
  stripe.getDecline = () => {
    if (++attemptCount === Math.ceil(count / 2)) void server.signal("SIGKILL");
    stripe.takeEvents();
    return null;
  };
  let seconds = 0;
  async function runAt(minutes: number) {
    const args = [
      "tests/bench/autopay/runner.ts",
      url,
      stripe.url,
      String(DUE_AT + minutes * MINUTE_MS),
    ];
    server = startProcess(["--expose-gc", "--import", "tsx", ...args], { LOG_LEVEL: "error" });
    cleanup.defer(() => server.signal("SIGKILL"));
    await server.waitFor("it was ready", () => server.logs.includes("ready"));
    const start = performance.now();
    const code = await server.exited;
    seconds += (performance.now() - start) / 1000;
    assert.equal(code, minutes === 0 ? null : 0, server.logs.join("\n"));
    return Number(server.logs.at(-1).split(" ")[1]) / 2 ** 20;
  }
  await runAt(0);
  const heapMb = await runAt(5);
  // The interrupted charge now has a case, which this run checks.
  await runAt(10);

  const paidOnceCount = await db.account.count({ where: { balanceMinor: INSTALLMENT_MINOR } });
  const errorCount = count - paidOnceCount + Math.abs(stripe.listCharges().length - count);
  const cases = await db.case.count({ where: { state: "happened" } });
  return { count, seconds, eachMs: (seconds * 1000) / count, heapMb, cases, errorCount };
}

export const autopaySuite: Suite = {
  name: "autopay",
  needsPostgres: true,
  async run() {
    const small = await chargeAllInstallments(SMALL);
    const large = await chargeAllInstallments(LARGE);
    const table = {
      title:
        "One runner charges every due installment and sends its receipt, and is killed halfway.\n" +
        "Stripe is the tests' fake. BENCH_INSTALMENTS sets the larger size.",
      columns: [
        "Installments",
        "Seconds",
        "ms each",
        "Retained heap, MB",
        "Cases settled",
        "Errors",
      ],
      rows: [small, large].map((run) => Object.values(run)),
    };
    const targets = [
      { name: "time for each, large to small", value: large.eachMs / small.eachMs, atMost: 1.5 },
      { name: "retained heap, large to small", value: large.heapMb / small.heapMb, atMost: 1.25 },
      {
        name: "installments not charged and posted exactly once",
        value: small.errorCount + large.errorCount,
        atMost: 0,
      },
    ];
    return { tables: [table], targets };
  },
};

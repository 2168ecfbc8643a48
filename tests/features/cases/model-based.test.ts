import * as fc from "fast-check";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { createFakeClock } from "@/tests/support/fake-clock";
import { test } from "@/tests/support/fixtures";
import { clearTables } from "@/tests/support/tables";
import { startSimulation } from "./simulation";

const seed = Number(process.env.MODEL_SEED ?? 1);
// The embedded database is several times slower.
const numRuns = Number(process.env.MODEL_RUNS ?? (isPostgresServer ? 6 : 2));

const sessionArbitrary = fc.constantFrom(0, 1);
const indexArbitrary = fc.option(fc.nat(20), { freq: 2 });
const biasedBooleanArbitrary = fc.constantFrom(true, true, true, false);
const stallArbitrary = biasedBooleanArbitrary.map((isPrompt) => !isPrompt);
const sendScenarioArbitrary = fc.constantFrom(
  "accepted",
  "reply_lost",
  "request_lost",
  "request_lost",
  "refused",
  "unreachable",
);
const delayMsArbitrary = fc.constantFrom(
  0,
  5 * SECOND_MS,
  MINUTE_MS,
  5 * MINUTE_MS,
  HOUR_MS,
  DAY_MS,
);
const caseStateArbitrary = fc.constantFrom("happened", "did_not_happen", "did_not_happen", "open");

const defineWeightedStep = (name, weight, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(name), ...fields }, { noNullPrototype: true }),
});

const stepArbitrary = fc.oneof(
  defineWeightedStep("invoke", 5, { session: sessionArbitrary, asks: fc.boolean() }),
  defineWeightedStep("select", 3, { session: sessionArbitrary, pick: indexArbitrary }),
  defineWeightedStep("confirm", 6, {
    session: sessionArbitrary,
    pick: indexArbitrary,
    scenario: sendScenarioArbitrary,
    isDelayed: stallArbitrary,
  }),
  defineWeightedStep("write", 5, {
    session: sessionArbitrary,
    scenario: sendScenarioArbitrary,
    isDelayed: stallArbitrary,
  }),
  defineWeightedStep("confirmAsOtherUser", 1, { session: sessionArbitrary, pick: indexArbitrary }),
  defineWeightedStep("cancel", 1, { session: sessionArbitrary }),
  defineWeightedStep("lateReply", 1),
  defineWeightedStep("wait", 1, { ms: delayMsArbitrary }),
  defineWeightedStep("runJobs", 2, {
    ms: delayMsArbitrary,
    scenario: sendScenarioArbitrary,
    isLookupAvailable: biasedBooleanArbitrary,
  }),
  defineWeightedStep("check", 2, {
    pick: indexArbitrary,
    scenario: sendScenarioArbitrary,
    isLookupAvailable: biasedBooleanArbitrary,
  }),
  defineWeightedStep("decide", 5, {
    pick: indexArbitrary,
    state: caseStateArbitrary,
    isCurrent: biasedBooleanArbitrary,
  }),
);

const DELIVERY_OPTION_VARIANTS = [
  {},
  { canLookUp: true },
  { resendWithinMs: HOUR_MS },
  { canLookUp: true, settleMs: MINUTE_MS, resendWithinMs: 10 * MINUTE_MS },
];

test.for(DELIVERY_OPTION_VARIANTS)(
  "random steps preserve the invariants for a tool with %j",
  async (settings, { database }) => {
    const steps = fc.array(stepArbitrary, { maxLength: 80, size: "max" });
    const invariantProperty = fc.property(steps, async (sequence) => {
      await clearTables(database.url);
      const runStep = await startSimulation(
        { db: database.db, clock: createFakeClock() },
        settings,
      );
      for (const each of sequence) await runStep(each);
    });
    // Shrinking replays a sequence hundreds of times, so it is left to a run that names its seed.
    await fc.assert(invariantProperty, {
      seed: seed + DELIVERY_OPTION_VARIANTS.indexOf(settings),
      numRuns,
      plugins: [fc.unbiased()],
      endOnFailure: !process.env.MODEL_SEED,
    });
  },
);

import { expect } from "vitest";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { HOUR_MS } from "@/lib/shared/time/units";
import { test } from "../fixtures";
import { checkInvariants, INVARIANTS } from "./invariants";
import { runSimulation } from "./run-simulation";

// `npm run test:year` sets `MODE`. The seed fixes the random values, but not the order in which concurrent actions draw them.
const { MODE, YEAR_ACCOUNTS = 500, YEAR_SEED = 2027 } = process.env;
const isFullRun = MODE === "year";
const simulationSize = isFullRun
  ? { accounts: Number(YEAR_ACCOUNTS), days: 365 }
  : { accounts: 8, days: 42 };

/** A short run may generate no case for these. */
const RARE_INVARIANTS = [
  "one_reversal_per_charge",
  "no_attempt_during_hold",
  "no_attempt_within_10_days_of_hold",
  "changed_amount_has_10_days_notice",
];

test(
  `${simulationSize.accounts} accounts over ${simulationSize.days} days: no double charge, no lost cent, no broken rule`,
  { timeout: isFullRun ? HOUR_MS : 180_000 },
  async ({ db, clock, stripe, outbox }) => {
    await seedSampleBusiness(db);
    const fixtures = { db, clock, stripe, outbox };
    const observations = await runSimulation(fixtures, {
      ...simulationSize,
      seed: Number(YEAR_SEED),
    });

    const { violations, caseCounts } = await checkInvariants(fixtures, observations);
    expect(violations).toEqual([]);
    const requiredInvariants = INVARIANTS.filter(
      (name) => isFullRun || !RARE_INVARIANTS.includes(name),
    );
    expect(
      requiredInvariants.filter((name) => caseCounts[name] === 0),
      "invariants with no cases",
    ).toEqual([]);
    const posted = await db.ledgerEntry.aggregate({
      where: { type: { notIn: ["charge", "insurance"] } },
      _sum: { amountMinor: true },
    });
    expect(-posted._sum.amountMinor).toBe(stripe.getNetAmount());
    expect(await db.case.findMany({ where: { kind: "unknown_write", state: "open" } })).toEqual([]);
    // The daily reconciliation would correct the ledger, and so hide a charge that the status checks missed.
    expect(await db.case.findMany({ where: { id: { startsWith: "pi_" } } })).toEqual([]);
    expect(await db.job.findMany({ where: { lastError: { not: null } } })).toEqual([]);

    const eventCounts = {
      charges: stripe.listCharges().length,
      autopayAttempts: observations.chargeAttempts.length,
      insurerPostings: await db.ledgerEntry.count({ where: { type: "insurance" } }),
      unknown: await db.case.count({ where: { kind: "unknown_write" } }),
      reminders: await db.outreachAttempt.count({ where: { outcome: "sent" } }),
      ...(isFullRun && {
        calls: observations.calls.length,
        skips: await db.outreachAttempt.count({ where: { outcome: "skipped" } }),
        declines: observations.chargeAttempts.filter(({ decline }) => decline).length,
        refunds: stripe.listObjects("refund").length,
        disputes: stripe.listObjects("dispute").length,
        brokenPlans: await db.paymentPlan.count({ where: { status: "broken" } }),
      }),
    };
    expect(Object.keys(eventCounts).filter((name) => eventCounts[name] === 0)).toEqual([]);
    if (isFullRun) console.table({ ...eventCounts, ...caseCounts });
  },
);

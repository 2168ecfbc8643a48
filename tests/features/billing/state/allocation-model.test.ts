// Random histories against `calculateExpectedState`. MODEL_RUNS and MODEL_SEED search further.
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";
import { createSeededRandom } from "@/tests/support/seeded-random";
import {
  applyOperation,
  createActionsArbitrary,
  createModel,
  resolveAction,
} from "./random-operations";
import { createRecordBuilder } from "./record-builder";
import { UNIT_MINOR } from "./reference-model";
import { expectAllocationToMatchModel, expectOperationEffect } from "./state-assertions";

// A larger MODEL_RUNS must not time out.
vi.setConfig({ testTimeout: 600_000 });

const PARAMETERS = {
  numRuns: Number(process.env.MODEL_RUNS ?? 200),
  seed: Number(process.env.MODEL_SEED ?? 1),
};

function recordOperation(builder, { kind, entry, units, plan }) {
  if (kind === "void") builder.voidEntry(entry.key);
  if (kind === "cardRefund") {
    const sourceKey = `processor:${entry.key}:${builder.records.entries.length}`;
    builder.post("refund", units * UNIT_MINOR, { sourceKey });
  }
  if (kind === "plan") {
    const schedule = plan.installments.map((each) => [each.dueDate, each.units * UNIT_MINOR]);
    builder.agreePlan(Object.fromEntries(schedule), plan.key);
  }
  if (kind !== "entry") return;
  const insuranceMinor = (entry.insuranceUnits ?? 0) * UNIT_MINOR;
  builder.post(entry.type, entry.units * UNIT_MINOR, {
    id: entry.key,
    effectiveDate: entry.date,
    chargeIds: entry.chargeKey ? [entry.chargeKey] : [],
    paymentPlanId: entry.planKey ?? null,
    ...(entry.isCard && { sourceKey: `processor:${entry.key}:payment` }),
    ...(entry.type === "charge" && { dueDate: entry.dueDate, insuranceMinor }),
    ...(entry.type === "insurance" &&
      insuranceMinor > 0 && { shortfallMinor: insuranceMinor, shortfallDueDate: entry.dueDate }),
  });
}

/** Yields the model and the equivalent records after each step. */
function* replayActions(actions) {
  const model = createModel();
  const builder = createRecordBuilder(model.today);
  for (const [index, action] of actions.entries()) {
    const operation = resolveAction(model, action, index + 1);
    if (!operation) continue;
    recordOperation(builder, operation);
    applyOperation(model, operation, index + 1);
    builder.today = model.today;
    const holds = Object.entries(model.holds).map(([kind, units]) => ({
      kind,
      amountMinor: units && units * UNIT_MINOR,
    }));
    const plan = model.plan?.status === "live" ? builder.records.plan : null;
    yield { model, operation, records: { entries: builder.records.entries, plan, holds } };
  }
}

test("every step agrees with the reference model, and the parts add up to the balance", async () => {
  const operationKinds = new Set();
  const checkHistory = (actions) => {
    let before = { overdueMinor: 0 };
    for (const { model, operation, records } of replayActions(actions)) {
      const after = expectAllocationToMatchModel(allocateLedger(records), model);
      expectOperationEffect(operation, before, after);
      operationKinds.add(operation.purpose ?? operation.kind);
      before = after;
    }
  };
  await fc.assert(fc.property(createActionsArbitrary(0, 50), checkHistory), PARAMETERS);
  expect(operationKinds.size).toBe(10);
});

/** Shuffles the entries, their ids and, on each side of the plan's agreement, their `recordedAt`. */
function reorderRecords({ entries, plan, holds }, random: () => number) {
  const ids = new Map(entries.map(({ id }, index) => [id, `${random()} ${index}`]));
  const agreedAt = plan?.createdAt.getTime() ?? 0;
  const reorderedEntries = entries.map((entry) => ({
    ...entry,
    id: ids.get(entry.id),
    correctsId: ids.get(entry.correctsId) ?? null,
    chargeIds: entry.chargeIds.map((id) => ids.get(id)),
    recordedAt: new Date(agreedAt + Math.sign(entry.recordedAt - agreedAt) * (1 + random() * 1000)),
  }));
  return {
    entries: reorderedEntries.sort((left, right) => left.id.localeCompare(right.id)),
    plan: plan && { ...plan, chargeIds: plan.chargeIds.map((id) => ids.get(id)) },
    holds,
  };
}

test("the order in which entries were recorded changes nothing", async () => {
  const allocateWithoutIds = (records) => {
    const { summary, charges } = allocateLedger(records);
    const entries = charges.map((charge) => [charge.description, { ...charge, id: null }]);
    return { summary, charges: Object.fromEntries(entries) };
  };
  const checkHistory = (actions, seed) => {
    const random = createSeededRandom(seed);
    for (const { operation, records } of replayActions(actions))
      if (operation.kind === "days")
        expect(allocateWithoutIds(reorderRecords(records, random))).toEqual(
          allocateWithoutIds(records),
        );
  };
  await fc.assert(
    fc.property(createActionsArbitrary(0, 50), fc.integer({ min: 1 }), checkHistory),
    PARAMETERS,
  );
});

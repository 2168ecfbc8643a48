// Random actions, and the valid operation that each becomes in the current state of the model.
import * as fc from "fast-check";
import { addDays } from "@/lib/shared/time/calendar-date";
import {
  calculateExpectedState,
  listEntries,
  sumUnits,
  UNIT_MINOR,
  type Model,
  type ModelEntry,
  type ModelPlan,
} from "./reference-model";

const ACTION_WEIGHTS = {
  charge: 6,
  payment: 4,
  payInstallment: 3,
  payOverdue: 1,
  insurance: 3,
  credit: 1,
  write_off: 1,
  refund: 1,
  cardRefund: 1,
  void: 3,
  hold: 2,
  plan: 3,
  endPlan: 1,
  days: 6,
};

const actionArbitrary = fc.record({
  kind: fc.constantFrom(
    ...Object.entries(ACTION_WEIGHTS).flatMap(([kind, weight]) => Array(weight).fill(kind)),
  ),
  units: fc.integer({ min: 1, max: 20 }),
  /** Selects among existing records. */
  index: fc.nat(50),
  /** Selects among the variants of `kind`. */
  variant: fc.nat(59),
});

export const createActionsArbitrary = (minLength: number, maxLength: number) =>
  fc.array(fc.noBias(actionArbitrary), { minLength, maxLength, size: "max" });

export type Operation =
  | { kind: "entry"; entry: ModelEntry; purpose?: "payInstallment" | "payOverdue" }
  | { kind: "void" | "cardRefund"; entry: ModelEntry; units: number }
  | { kind: "placeHold" | "liftHold"; holdKind: string; units: number | null }
  | { kind: "plan"; plan: ModelPlan }
  | { kind: "endPlan" }
  | { kind: "days"; days: number };

export const createModel = (): Model => ({
  today: "2027-03-01",
  entries: [],
  plan: null,
  holds: {},
});

export const getBalanceUnits = (model: Model) =>
  sumUnits(["charge", "refund"].flatMap((type) => listEntries(model, type))) -
  sumUnits(
    ["payment", "insurance", "credit", "write_off"].flatMap((type) => listEntries(model, type)),
  );

/** The least excess of payments over refunds on any day since `startDate`. */
function getUnrefundedUnits(model: Model, startDate: string) {
  const sumUpTo = (type, endDate) =>
    sumUnits(listEntries(model, type).filter(({ date }) => date <= endDate));
  const dates = [model.today, ...listEntries(model, "refund").map(({ date }) => date)];
  return Math.min(
    ...dates
      .filter((date) => date >= startDate)
      .map((date) => sumUpTo("payment", date) - sumUpTo("refund", date)),
  );
}

/** Null if `action` is impossible now. Refunds never exceed payments. */
export function resolveAction(model: Model, action, step: number): Operation | null {
  const { kind, units, index, variant } = action;
  const { today } = model;
  const pick = (items) => items[index % items.length];
  const state = calculateExpectedState(model);
  const charges = listEntries(model, "charge");
  const key = `${kind} ${String(step).padStart(3, "0")}`;
  const buildEntry = (type, fields = {}, purpose?): Operation => ({
    kind: "entry",
    entry: { key, type, units, date: today, step, ...fields },
    purpose,
  });
  const target = variant % 3 === 0 ? { chargeKey: pick(charges)?.key } : {};

  switch (kind) {
    case "charge":
      return buildEntry("charge", {
        date: addDays(today, index % 4 === 0 ? -20 : 0),
        dueDate: addDays(today, [30, 30, 0, -10][index % 4 === 0 ? variant % 4 : variant % 3]),
        units: units + 5,
        insuranceUnits: variant < 25 ? Math.min(variant, units + 5) : 0,
      });
    case "payment":
      return buildEntry("payment", {
        ...target,
        ...(variant % 5 === 0 ? { date: addDays(today, -3) } : { isCard: variant % 2 === 0 }),
      });
    case "payInstallment": {
      if (!state.plan?.remainingMinor) return null;
      const amount = Math.min(
        model.plan.installments[0].units,
        state.plan.remainingMinor / UNIT_MINOR,
      );
      return buildEntry("payment", { units: amount, planKey: model.plan.key }, kind);
    }
    case "payOverdue":
      if (state.plan || state.disputedMinor > 0 || state.overdueMinor === 0) return null;
      return buildEntry("payment", { units: state.overdueMinor / UNIT_MINOR }, kind);
    case "insurance": {
      const charge = pick(charges.filter(({ insuranceUnits }) => insuranceUnits > 0));
      if (!charge) return null;
      const postings = listEntries(model, kind).filter(({ chargeKey }) => chargeKey === charge.key);
      const postedUnits = postings.reduce((sum, each) => sum + each.units + each.insuranceUnits, 0);
      const claimUnits = Math.max(0, charge.insuranceUnits - postedUnits);
      const paidUnits = Math.min(variant % 4 ? units : 0, charge.units - sumUnits(postings));
      if (paidUnits === 0 && claimUnits === 0) return null;
      const unpaidUnits = Math.max(0, claimUnits - paidUnits);
      return buildEntry(kind, {
        units: paidUnits,
        chargeKey: charge.key,
        insuranceUnits: variant % 3 ? unpaidUnits : Math.floor(unpaidUnits / 2),
        dueDate: addDays(today, 30),
      });
    }
    case "credit":
      return buildEntry(kind, target);
    case "write_off":
      return units <= getBalanceUnits(model) ? buildEntry(kind, target) : null;
    case "refund":
      return units <= getUnrefundedUnits(model, today) ? buildEntry(kind) : null;
    case "cardRefund": {
      const entry = pick(listEntries(model, "payment").filter(({ isCard }) => isCard));
      const refundUnits =
        entry && Math.min(units, entry.units, getUnrefundedUnits(model, entry.date));
      return refundUnits > 0 ? { kind, entry, units: refundUnits } : null;
    }
    case "void": {
      const entry = pick(model.entries.filter(({ voided, isCard }) => !voided && !isCard));
      if (!entry) return null;
      if (entry.type === "payment" && entry.units > getUnrefundedUnits(model, entry.date))
        return null;
      const hasAdjustment = model.entries.some(
        ({ type, chargeKey, voided }) => chargeKey === entry.key && type !== "payment" && !voided,
      );
      return hasAdjustment ? null : { kind, entry, units: entry.units };
    }
    case "hold": {
      const holdKind = variant % 4 ? "dispute" : pick(["hardship", "attorney", "bankruptcy"]);
      return {
        kind: holdKind in model.holds ? "liftHold" : "placeHold",
        holdKind,
        units: holdKind === "dispute" && variant % 5 ? units : null,
      };
    }
    case "plan":
      return resolvePlan(model, key, step, 1 + (variant % 4));
    case "endPlan":
      return state.plan && { kind };
    default:
      return { kind: "days", days: variant % 2 ? units : 1 + variant };
  }
}

function resolvePlan(model: Model, key: string, step: number, count: number): Operation | null {
  const state = calculateExpectedState(model, null);
  const totalUnits = state.outsidePlanMinor / UNIT_MINOR;
  if (totalUnits === 0) return null;
  const units = Math.ceil(totalUnits / count);
  const firstDate = Temporal.PlainDate.from(model.today).add({ days: 5 });
  const installments = Array.from({ length: Math.ceil(totalUnits / units) }, (_, months) => ({
    dueDate: firstDate.add({ months }).toString(),
    units: Math.min(units, totalUnits - months * units),
  }));
  const { openMinorByCharge } = state;
  const chargeKeys = Object.keys(openMinorByCharge).filter((each) => openMinorByCharge[each] > 0);
  return {
    kind: "plan",
    plan: { key, step, date: model.today, chargeKeys, installments, status: "live" },
  };
}

export function applyOperation(model: Model, operation: Operation, step: number) {
  const { kind, entry, units, holdKind } = operation;
  if (kind === "entry") model.entries.push(entry);
  if (kind === "void") entry.voided = { date: model.today, step };
  if (kind === "cardRefund") entry.units -= units;
  if (kind === "placeHold") model.holds[holdKind] = units;
  if (kind === "liftHold") Reflect.deleteProperty(model.holds, holdKind);
  if (kind === "plan") model.plan = operation.plan;
  if (kind === "endPlan") model.plan.status = "ended";
  if (kind === "days") model.today = addDays(model.today, operation.days);
  if (entry && model.plan && model.plan.status !== "ended")
    updatePlanStatus(model, operation, step);
}

/** A completed plan reopens on the same day, or when money from its own lifetime is taken back. */
function updatePlanStatus(model: Model, { kind, entry }, step: number) {
  const { plan, today } = model;
  const { remainingMinor, disputedMinor } = calculateExpectedState(model, plan).plan;
  if (remainingMinor + disputedMinor === 0) {
    if (plan.status === "live")
      Object.assign(plan, { status: "completed", completed: { date: today, step } });
    return;
  }
  if (plan.status === "live") return;
  const reversed = kind !== "entry" ? [entry] : entry.type === "refund" ? model.entries : [];
  const isPlanMoney = (each: ModelEntry) =>
    each.type !== "charge" &&
    each.type !== "refund" &&
    each.step > plan.step &&
    each.step <= plan.completed.step;
  if (plan.completed.date === today || reversed.some(isPlanMoney)) plan.status = "live";
}

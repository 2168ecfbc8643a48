// The allocation rules of docs/accounts.md, applied one $10 unit at a time. It imports no product code.
export const UNIT_MINOR = 10_00;

export interface ModelEntry {
  key: string;
  type: "charge" | "payment" | "insurance" | "credit" | "write_off" | "refund";
  units: number;
  date: string;
  /** The step that recorded it. */
  step: number;
  dueDate?: string;
  /** For a charge, what an insurer should pay. For a posting, what moves to the customer. */
  insuranceUnits?: number;
  chargeKey?: string;
  planKey?: string;
  isCard?: boolean;
  voided?: { date: string; step: number };
}

export interface ModelPlan {
  key: string;
  step: number;
  date: string;
  chargeKeys: string[];
  installments: { dueDate: string; units: number }[];
  status: "live" | "completed" | "ended";
  completed?: { date: string; step: number };
}

export interface Model {
  today: string;
  entries: ModelEntry[];
  /** The latest plan. */
  plan: ModelPlan | null;
  /** For each active kind of hold, its disputed units. */
  holds: Record<string, number | null>;
}

/** One unit of a charge. */
interface Unit {
  charge: ModelEntry;
  dueDate: string;
  posting?: ModelEntry;
  state: "open" | "claim" | "settled" | "plan" | "disputed";
}

export const sumUnits = (items: { units: number }[]) =>
  items.reduce((total, { units }) => total + units, 0);

export const listEntries = (model: Model, type: ModelEntry["type"]) =>
  model.entries.filter((entry) => entry.type === type && !entry.voided);

const sortBy = <Item>(items: Item[], getKey: (item: Item) => string) =>
  items.toSorted((a, b) => Number(getKey(a) > getKey(b)) - Number(getKey(a) < getKey(b)));

const getChargeOrder = ({ date, units, key }: ModelEntry) =>
  `${date} ${String(units).padStart(3)} ${key}`;

const getUnitOrder = ({ charge, dueDate, posting }: Unit) =>
  `${dueDate} ${getChargeOrder(charge)} ${posting?.date ?? ""}`;

/** Sets the state of the first `count` of `units` that are in state `from`. Returns those. */
function moveUnits(units: Unit[], count: number, from: Unit["state"], to: Unit["state"]) {
  const moved = units.filter(({ state }) => state === from).slice(0, Math.max(0, count));
  for (const unit of moved) unit.state = to;
  return moved;
}

export function calculateExpectedState(
  model: Model,
  plan = model.plan?.status === "live" ? model.plan : null,
) {
  const unsortedUnits = listEntries(model, "charge").flatMap((charge) =>
    Array.from({ length: charge.units }, (_, index): Unit => {
      const state = index < charge.insuranceUnits ? "claim" : "open";
      return { charge, dueDate: charge.dueDate, state };
    }),
  );
  const listUnitsOf = (units: Unit[], key) => units.filter(({ charge }) => charge.key === key);

  // Insurers' payments settle claims, and their shortfalls move to the customer.
  const funds = sortBy(
    ["insurance", "payment", "credit", "write_off"].flatMap((type) => listEntries(model, type)),
    ({ date }) => date,
  ).map((entry) => ({ ...entry, entry }));
  for (const fund of funds.filter(({ type }) => type === "insurance")) {
    const chargeUnits = listUnitsOf(unsortedUnits, fund.chargeKey);
    fund.units -= moveUnits(chargeUnits, fund.units, "claim", "settled").length;
  }
  for (const posting of sortBy(listEntries(model, "insurance"), (each) => each.dueDate + each.date))
    for (const unit of moveUnits(
      listUnitsOf(unsortedUnits, posting.chargeKey),
      posting.insuranceUnits,
      "claim",
      "open",
    ))
      Object.assign(unit, { posting, dueDate: posting.dueDate });

  const claims = sortBy(
    unsortedUnits.filter(({ state }) => state === "claim"),
    ({ charge }) => getChargeOrder(charge),
  );
  const units = sortBy(
    unsortedUnits.filter(({ state }) => state === "open"),
    getUnitOrder,
  );
  const refunds = listEntries(model, "refund");
  let cashUnits = sumUnits(listEntries(model, "payment")) - sumUnits(refunds);
  const settle = (fund, targets: Unit[], limit = Infinity, from: Unit["state"] = "open") => {
    const count = Math.min(limit, fund.units, fund.type === "payment" ? cashUnits : Infinity);
    const settledCount = moveUnits(targets, count, from, "settled").length;
    fund.units -= settledCount;
    if (fund.type === "payment") cashUnits -= settledCount;
    return settledCount;
  };
  const isNewPayment = ({ type, step, date }: ModelEntry) =>
    plan !== null && type === "payment" && step > plan.step && date >= plan.date;
  const covered = units.filter(
    ({ charge, posting }) =>
      plan?.chargeKeys.includes(charge.key) && (posting?.step ?? 0) < plan.step,
  );

  // Money that names a charge.
  let namedOnPlanUnits = 0;
  for (const charge of sortBy(listEntries(model, "charge"), (each) =>
    [getFirstDueDate(model, each), getChargeOrder(each)].join(" "),
  )) {
    const chargeUnits = listUnitsOf(units, charge.key);
    const named = funds.filter(({ chargeKey }) => chargeKey === charge.key);
    for (const fund of sortBy(named, (each) => String(isNewPayment(each)))) {
      if (isNewPayment(fund)) {
        const billed = chargeUnits.filter(({ posting }) => !(posting?.date > fund.date));
        const outside = billed.filter((unit) => !covered.includes(unit));
        settle(fund, outside);
        namedOnPlanUnits += settle(fund, listUnitsOf(covered, charge.key));
      }
      const isAdjustment = fund.type === "credit" || fund.type === "write_off";
      settle(fund, isAdjustment ? chargeUnits.toReversed() : chargeUnits);
      if (fund.type === "write_off")
        settle(fund, listUnitsOf(claims, charge.key), Infinity, "claim");
    }
  }

  // The plan's payments.
  const planUnits = sumUnits(plan?.installments ?? []);
  let [minimumPaid, maximumPaid] = [0, 0];
  if (plan) {
    const planFunds = funds.filter(
      (fund) => fund.units > 0 && (fund.planKey === plan.key || isNewPayment(fund)),
    );
    const voided = model.entries.filter(
      ({ type, step, voided }) =>
        type === "payment" && step < plan.step && voided?.step > plan.step,
    );
    const replacements = planFunds.filter(
      ({ entry }) =>
        entry.planKey !== plan.key &&
        voided.some((each) => [each.date, each.voided.date].includes(entry.date)) &&
        !plan.installments.some((each) => each.units === entry.units),
    );
    const received = sumUnits(planFunds) - Math.min(sumUnits(voided), sumUnits(replacements));
    const refunded = sumUnits(
      refunds.filter(({ step, date }) => step > plan.step && date >= planFunds[0]?.date),
    );
    const limit = Math.min(planUnits, received - refunded);
    for (const fund of planFunds) minimumPaid += settle(fund, covered, limit - minimumPaid);
    maximumPaid = received + namedOnPlanUnits;
  }

  // Everything else, oldest due first.
  for (const fund of funds) {
    const existed = ({ charge }: Unit) => charge.date <= fund.date;
    if (fund.type === "write_off") {
      settle(fund, units.filter(existed));
      settle(fund, claims.filter(existed), Infinity, "claim");
    }
    settle(fund, units);
  }
  const coveredOpenUnits = covered.filter(({ state }) => state === "open").length;
  const paidUnits = Math.max(minimumPaid, Math.min(planUnits - coveredOpenUnits, maximumPaid));
  const onPlan = moveUnits(covered, planUnits - paidUnits, "open", "plan");

  let disputedUnits = "dispute" in model.holds ? (model.holds.dispute ?? Infinity) : 0;
  disputedUnits -= moveUnits(units, disputedUnits, "open", "disputed").length;
  moveUnits(onPlan, disputedUnits, "plan", "disputed");

  const sumMinor = (items: Unit[], ...states: Unit["state"][]) =>
    items.filter(({ state }) => states.includes(state)).length * UNIT_MINOR;
  const overdue = units.filter(({ state, dueDate }) => state === "open" && dueDate < model.today);
  return {
    outsidePlanMinor: sumMinor(units, "open"),
    disputedMinor: sumMinor(units, "disputed"),
    insurancePendingMinor: sumMinor(claims, "claim"),
    creditMinor:
      (cashUnits + sumUnits(funds.filter(({ type }) => type !== "payment"))) * UNIT_MINOR,
    overdueMinor: sumMinor(overdue, "open"),
    overdueSince: overdue[0]?.dueDate ?? null,
    plan: plan && {
      paidMinor: paidUnits * UNIT_MINOR,
      remainingMinor: sumMinor(onPlan, "plan"),
      disputedMinor: sumMinor(onPlan, "disputed"),
    },
    openMinorByCharge: Object.fromEntries(
      listEntries(model, "charge").map(({ key }) => [
        key,
        sumMinor(listUnitsOf(units, key), "open", "plan", "disputed"),
      ]),
    ),
  };
}

/** The earliest due date of `charge` and its postings. */
function getFirstDueDate(model: Model, charge: ModelEntry) {
  const postings = listEntries(model, "insurance").filter(
    ({ chargeKey, insuranceUnits }) => chargeKey === charge.key && insuranceUnits > 0,
  );
  return [charge, ...postings].map(({ dueDate }) => dueDate).sort()[0];
}

export type ExpectedState = ReturnType<typeof calculateExpectedState>;

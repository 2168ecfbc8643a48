// Seeded random account histories, in the tables of version 0.1.0.
import pg from "pg";
import { sumAmounts } from "@/lib/shared/money/sum-amounts";
import { addDays } from "@/lib/shared/time/calendar-date";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { calculateReleasedPaidMinor, shouldReopenReleasedPlan } from "./released-billing-rules";

/** Every history ends before 2027-02-01. */
export function generateReleasedAccount(id: string, random: () => number) {
  const pickRandom = (items) => items[Math.floor(random() * items.length)];
  const dueDate = pickRandom([null, "2026-10-15", "2026-11-15", "2027-02-20", "2027-03-20"]);
  const [entries, plans] = [[], []];
  let [date, now] = ["2026-10-01", new Date(0)];

  function postEntry(type, amountMinor, fields = {}) {
    const entryId = `${id}-${String(entries.length).padStart(3, "0")}`;
    const entry = {
      ...{ id: entryId, accountId: id, type, amountMinor, description: type },
      ...{ effectiveDate: date, recordedAt: now, sourceKey: `staff:${id}:${entryId}`, ...fields },
    };
    entries.push(entry);
    const plan = plans.at(-1);
    if (plan?.status === "live" && calculateReleasedPaidMinor(plan, entries) === plan.totalMinor)
      Object.assign(plan, { status: "completed", endedAt: now });
    else if (plan?.status === "completed" && shouldReopenReleasedPlan(plan, entry, entries))
      Object.assign(plan, { status: "live", endedAt: null });
  }
  const listUnvoided = () =>
    entries.filter(
      (entry) => !entry.correctsId && !entries.some(({ correctsId }) => correctsId === entry.id),
    );
  const isCardEntry = ({ sourceKey }) => sourceKey.startsWith("processor:");
  function endPlan(status) {
    if (plans.at(-1)?.status === "live") Object.assign(plans.at(-1), { status, endedAt: now });
  }

  const actions = {
    charge: (amountMinor) => postEntry(pickRandom(["charge", "charge", "fee"]), 2 * amountMinor),
    payment: (amountMinor) =>
      postEntry("payment", -amountMinor, { effectiveDate: addDays(date, pickRandom([0, 0, -9])) }),
    cardPayment: (amountMinor) =>
      postEntry("payment", -amountMinor, { sourceKey: `processor:${id}-${entries.length}:1` }),
    payOff: () => sumAmounts(entries) > 0 && postEntry("payment", -sumAmounts(entries)),
    credit: (amountMinor) => postEntry(pickRandom(["credit", "write_off"]), -amountMinor),
    refund(amountMinor) {
      const payment = pickRandom(listUnvoided().filter(({ type }) => type === "payment"));
      if (!payment || payment.isRefunded) return;
      payment.isRefunded = true;
      const fields = isCardEntry(payment) ? { sourceKey: `${payment.sourceKey}:refund` } : {};
      postEntry("refund", Math.min(amountMinor, -payment.amountMinor), fields);
    },
    void() {
      const entry = pickRandom(listUnvoided().filter((each) => !isCardEntry(each)));
      if (entry) postEntry(entry.type, -entry.amountMinor, { correctsId: entry.id });
    },
    plan() {
      const totalMinor = sumAmounts(entries);
      if (totalMinor <= 0) return;
      endPlan("ended");
      const schedule = [30, 60].map((days) => ({
        dueDate: addDays(date, days),
        amountMinor: totalMinor / 2,
      }));
      const terms = {
        creditor: "Clinic",
        customer: "Ana Ruiz",
        last4: "1234",
        currency: "USD",
        totalMinor,
        schedule,
      };
      const planId = `${id}-plan-${plans.length}`;
      plans.push({
        ...{ id: planId, reference: planId, accountId: id, status: "live", totalMinor, terms },
        ...{ channel: "web", evidence: {}, createdAt: now, endedAt: null },
      });
    },
    breakPlan: () => endPlan("broken"),
  };
  const names = [...Object.keys(actions), "charge", "payment", "plan"];
  for (let step = 0, stepCount = 1 + random() * 11; step < stepCount; step++) {
    date = addDays(date, pickRandom([0, 0, 3, 9]));
    // 02:00 UTC is the previous evening in New York.
    now = new Date(Date.parse(`${addDays(date, 1)}T02:00Z`) + step * MINUTE_MS);
    actions[step === 0 ? "charge" : pickRandom(names)](pickRandom([20_00, 50_00, 100_00, 190_00]));
  }
  return { id, dueDate, entries, plans };
}

export async function insertReleasedAccounts(url: string, accounts) {
  const plans = accounts.flatMap((account) => account.plans);
  const rowsByTable = {
    Account: accounts.map(({ id, dueDate }) => ({
      ...{ id, number: id, last4: "1234", firstName: "Ana", lastName: "Ruiz", zip: "02139" },
      ...{
        email: `${id}@example.com`,
        claimCode: id,
        dueDate,
        balanceMinor: 0,
        createdAt: "2026-10-01",
      },
    })),
    LedgerEntry: accounts.flatMap(({ entries }) => entries),
    Agreement: plans,
    Instalment: plans.flatMap(({ id, terms }) =>
      terms.schedule.map((payment, index) => ({ agreementId: id, number: index + 1, ...payment })),
    ),
  };
  const client = new pg.Client(url);
  await client.connect();
  try {
    for (const [table, rows] of Object.entries(rowsByTable))
      await client.query(
        `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`,
        [JSON.stringify(rows)],
      );
  } finally {
    await client.end();
  }
}

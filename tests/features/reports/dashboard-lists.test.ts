import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { buildDashboardFigures } from "@/app/staff/dashboard/_figures";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import {
  AccountFilter,
  AccountSort,
  listAccountWorklist,
  refreshStaleAllocations,
  sumAgingBucket,
} from "@/lib/features/billing";
import {
  AppointmentFilter,
  CaseReportFilter,
  createExportQuerySchema,
  DashboardFilter,
  exportList,
  LedgerFilter,
  listAppointmentRows,
  listCaseRows,
  listLedgerRows,
  listPaymentPlanRows,
  PaymentPlanFilter,
  selectAppointments,
  selectCases,
  selectLedgerEntries,
  selectPaymentPlans,
} from "@/lib/features/reports";
import { loadDashboard } from "@/lib/features/reports/load-dashboard";
import { resolveDateRange, splitDateRange } from "@/lib/features/reports/report-periods";
import { addDays } from "@/lib/shared/time/calendar-date";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";
import { test } from "../billing/fixtures";
import { bookCheckup } from "../booking/fixtures";

const TIME_ZONE = "America/New_York";
const BUSINESS = { timeZone: TIME_ZONE, country: "US" };
const TODAY = "2027-03-01";

const sumRows = (rows, getValue) => rows.reduce((total, row) => total + getValue(row), 0);

async function seedReportRows({ db, clock, customer, post }) {
  await bookCheckup(await customer("Jordan Lee"));
  await seedSampleAccounts(db, clock.now());
  const account = await db.account.findFirstOrThrow({ where: { paymentPlans: { none: {} } } });
  const charge = { dueDate: "2027-01-20", insuranceMinor: 720_00 };
  const chargeIds = [await post(account, "charge", 900_00, { charge })];
  await post(account, "insurance", 300_00, { chargeIds, effectiveDate: "2027-02-28" });
  await post(account, "payment", 50_00, { effectiveDate: "2027-02-22" });
  await post(account, "refund", 5_00, { effectiveDate: TODAY });
  const planAccount = await db.account.findFirstOrThrow({
    where: { id: { not: account.id }, balanceMinor: { gt: 0 }, paymentPlans: { none: {} } },
    include: { charges: true },
  });
  const totalMinor = planAccount.balanceMinor;
  await db.paymentPlan.create({
    data: {
      ...{ accountId: planAccount.id, totalMinor, reference: "AGR-1", agreedOn: "2027-02-28" },
      ...{ terms: {}, evidence: {}, channel: "chat", createdAt: new Date("2027-03-01T02:00Z") },
      chargeIds: planAccount.charges.map(({ id }) => id),
      installments: { create: { number: 1, dueDate: "2027-04-01", amountMinor: totalMinor } },
    },
  });

  const { personId, serviceId } = await db.appointment.findFirstOrThrow();
  const providers = await db.provider.findMany();
  const statuses = ["booked", "arrived", "done", "no_show", "cancelled"];
  await db.appointment.createMany({
    data: Array.from({ length: 30 }, (_, index) => {
      // Alternates between local midnight and the millisecond before it.
      const startsAt = new Date(
        Date.parse("2027-03-01T05:00Z") - (index >> 1) * DAY_MS - (index % 2),
      );
      return {
        ...{ personId, serviceId, startsAt, priceMinor: 0, reference: `APT-${index}` },
        endsAt: new Date(startsAt.getTime() + HOUR_MS),
        providerId: providers[index % providers.length].id,
        status: statuses[index % 5],
        channel: index % 3 === 0 ? "phone" : "web",
      };
    }),
  });
  await db.case.createMany({
    data: [0, HOUR_MS, HOUR_MS + 1, 2 * DAY_MS, 8 * DAY_MS, 9 * DAY_MS].map((ageMs, index) => ({
      ...{
        reference: `CASE-${index}`,
        lockKey: `key-${index}`,
        kind: "difference",
        actor: "system",
      },
      ...{
        title: "Payment",
        customerName: `Name ${index}`,
        cause: "Test",
        urgency: "needs_person",
      },
      openedAt: new Date(clock.now() - ageMs),
      ...(index === 5 && { state: "happened", settledAt: new Date(clock.now()) }),
    })),
  });
  await refreshStaleAllocations(db, Infinity);
  return providers;
}

/** Returns the rows of the list at `href`, the sum of its amount column, and its export's list and query. */
async function loadList({ db, now }, href) {
  const { pathname, searchParams } = new URL(href, "http://localhost");
  const query = Object.fromEntries(searchParams);
  switch (pathname) {
    case "/staff/dashboard/appointments": {
      const selection = selectAppointments(AppointmentFilter.parse(query), TIME_ZONE);
      return { ...(await listAppointmentRows({ db }, selection, 1)), csv: ["appointments", query] };
    }
    case "/staff/dashboard/payments": {
      const filter = LedgerFilter.parse({ payer: "any", ...query });
      const { rows } = await listLedgerRows({ db }, selectLedgerEntries(filter), 1);
      return {
        rows,
        totalMinor: sumRows(rows, (row) => -row.amountMinor),
        csv: ["ledger", filter],
      };
    }
    case "/staff/dashboard/plans": {
      const selection = selectPaymentPlans(PaymentPlanFilter.parse(query), TIME_ZONE);
      const { rows } = await listPaymentPlanRows({ db }, selection, 1);
      return {
        rows,
        totalMinor: sumRows(rows, (row) => row.totalMinor),
        csv: ["agreements", query],
      };
    }
    case "/staff/dashboard/cases": {
      const { rows } = await listCaseRows(
        { db },
        selectCases(CaseReportFilter.parse(query), now),
        1,
      );
      return { rows, csv: ["cases", { ...query, state: "open" }] };
    }
    case "/staff/accounts": {
      const filter = AccountFilter.parse(query);
      const { rows } = await listAccountWorklist(
        { db },
        {
          ...AccountSort.parse(query),
          filter,
          page: 1,
          today: TODAY,
        },
      );
      const getAmountMinor = ({ state, shareMinor }) =>
        ({
          owing: shareMinor + state.insurancePendingMinor,
          overdue: state.overdueMinor,
          notDue: state.outsidePlanMinor - state.overdueMinor,
          plan: state.plan?.remainingMinor,
          disputed: state.disputedMinor,
          insurance: state.insurancePendingMinor,
          aging: filter.aging && sumAgingBucket(state.amountsDue, filter.aging, TODAY),
        })[Object.keys(filter)[0]];
      expect(
        rows.filter((row) => !(getAmountMinor(row) > 0)),
        href,
      ).toEqual([]);
      return { rows, totalMinor: sumRows(rows, getAmountMinor), csv: ["accounts", query] };
    }
  }
}

async function exportRows(context, name, query) {
  const listIds = createExportQuerySchema(name, context, BUSINESS).parse(query);
  const text = await new Response((await exportList(context, name, listIds)).stream).text();
  return parse(text, { columns: true });
}

test(
  "each figure equals the rows that it opens, and their CSV file",
  { timeout: 120_000 },
  async ({ db, clock, customer, post, staff }) => {
    const [provider] = await seedReportRows({ db, clock, customer, post });
    const context = { db, actor: staff, now: clock.now() };
    for (const filter of [{}, { from: "2027-02-27", to: TODAY, provider: provider.id }]) {
      const figures = buildDashboardFigures(await loadDashboard(context, TIME_ZONE, filter));
      const { totals, receivables, aging, cases, byPeriod, byChannel } = figures;
      const series = [...Object.values(byPeriod).flat(), ...byChannel];
      const summaries = [...Object.values(totals), ...receivables, ...aging, ...cases];
      if (!filter.provider) {
        expect(Object.values(totals).filter(({ value }) => value === 0)).toEqual([]);
        expect(series.filter((each) => each.figures.every(({ value }) => value === 0))).toEqual([]);
      }
      for (const figure of [...summaries, ...series.flatMap((each) => each.figures)]) {
        const { rows, totalMinor, csv } = await loadList(context, figure.href);
        expect(figure.isMoney ? totalMinor : rows.length, figure.href).toBe(figure.value);
        if (rows.length > 0)
          expect(await exportRows(context, ...csv), figure.href).toHaveLength(rows.length);
      }
    }
  },
);

test("dates are inclusive and local, and a provider limits the appointments", async ({
  db,
  clock,
  customer,
  post,
  staff,
}) => {
  const providers = await seedReportRows({ db, clock, customer, post });
  const listReferences = async (query) =>
    (await exportRows({ db, actor: staff, now: clock.now() }, "appointments", query))
      .map(({ reference }) => reference)
      .sort();
  const range = { from: "2027-02-28", to: "2027-02-28" };
  expect(await listReferences(range)).toEqual(["APT-1", "APT-2"]);
  expect(await listReferences({ ...range, provider: providers[1].id })).toEqual(["APT-1"]);
  expect(await listReferences({})).toHaveLength(31);
});

test("an export honors the inbox's filters, and is whole without them", async ({
  db,
  clock,
  customer,
  post,
  staff,
}) => {
  await seedReportRows({ db, clock, customer, post });
  const countRows = async (name, query) =>
    (await exportRows({ db, actor: staff, now: clock.now() }, name, query)).length;
  expect(await countRows("cases", {})).toBe(6);
  expect(await countRows("cases", { state: "closed" })).toBe(1);
  expect(await countRows("cases", { state: "open", q: "name 3" })).toBe(1);
  expect(await countRows("cases", { assignee: "me" })).toBe(0);
  expect(await countRows("requests", {})).toBe(await db.customerRequest.count());
  expect(await countRows("requests", { kind: "case" })).toBe(0);
});

test.for([
  ["accounts", { aging: "45" }, "aging"],
  ["appointments", { from: "2027-02-30" }, "from"],
  ["ledger", { from: "2027-03-02", to: "2027-03-01" }, "from"],
  ["requests", { kind: "other" }, "kind"],
])("the export of %s rejects %j", ([name, query, field]) => {
  const schema = createExportQuerySchema(name, { now: 0, actor: { id: "staff" } }, BUSINESS);
  expect(schema.safeParse(query).error.issues).toMatchObject([{ path: [field] }]);
});

test.for([
  [{}, "week", 12],
  [{ from: TODAY, to: TODAY }, "day", 1],
  [{ from: "2027-01-06", to: "2027-03-03" }, "week", 9],
  [{ from: "2026-01-31", to: "2027-03-03" }, "month", 15],
  [{ from: "2017-06-15", to: "2027-03-03" }, "year", 11],
  [{ from: "2028-01-03" }, "day", 7],
])("the range %j is partitioned by %s", ([filter, expectedUnit, expectedCount]) => {
  const range = resolveDateRange(DashboardFilter.parse(filter), TODAY);
  const { unit, periods } = splitDateRange(range);
  expect([unit, periods.length]).toEqual([expectedUnit, expectedCount]);
  expect([...periods.map(({ from }) => from), addDays(range.to, 1)]).toEqual([
    range.from,
    ...periods.map(({ to }) => addDays(to, 1)),
  ]);
});

test("the people CSV has every match of the search, beyond the page's limit", async ({
  db,
  clock,
  staff,
}) => {
  const data = Array.from({ length: 30 }, (_, index) => ({ name: `Ana${index} Silva` }));
  await db.person.createMany({ data: [...data, { name: "Bo Chen", phone: "+16175550123" }] });
  const context = { db, actor: staff, now: clock.now() };
  expect(await exportRows(context, "people", { q: "silva" })).toHaveLength(30);
  expect(await exportRows(context, "people", { q: "617 555 0123" })).toMatchObject([
    { name: "Bo Chen" },
  ]);
  expect(await exportRows(context, "people", {})).toHaveLength(await db.person.count());
});

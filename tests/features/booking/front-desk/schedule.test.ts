import * as fc from "fast-check";
import { expect } from "vitest";
import { assignLanes, buildGridModel } from "@/app/staff/calendar/_grid/build-grid-model";
import {
  applyDragTarget,
  createDragState,
  isDragChanged,
  toMoveParams,
} from "@/app/staff/calendar/_grid/drag-state";
import { findAdjacentItem, listGridItems } from "@/app/staff/calendar/_grid/grid-items";
import { parseProposedSlot } from "@/app/staff/calendar/_schedule-params";
import { seedSampleFamilyCharges } from "@/lib/demo/seed/seed-family-charges";
import { insertLedgerEntry } from "@/lib/features/billing";
import {
  findNextOpenDate,
  groupColumnsByRoom,
  listRooms,
  listServices,
  loadProviderColumns,
  loadProviderDays,
  saveService,
} from "@/lib/features/booking";
import { addRooms, buildDailyHours, configureBusiness, TUESDAY } from "../fixtures";
import { insertTestAccount, test, toInstant } from "./fixtures";

const timeZone = "America/New_York";

/** The columns are Dr. Chen, Dr. Okafor and Dr. Rivera. With several `dates`, they are Dr. Chen's. */
async function loadModel(frontDesk, { dates = [TUESDAY], byRoom = false, query = {} } = {}) {
  const context = frontDesk.getContext();
  const isWeek = dates.length > 1;
  const daysByProvider = await loadProviderDays(context, dates);
  const columns = await loadProviderColumns(
    context,
    isWeek ? daysByProvider[0] : daysByProvider.flat(),
  );
  return buildGridModel(byRoom ? groupColumnsByRoom(columns, await listRooms(context)) : columns, {
    ...{ timeZone, now: context.now, isWeek },
    proposedSlot: parseProposedSlot(query, timeZone),
  });
}

async function listMarks(frontDesk) {
  const { columns } = await loadModel(frontDesk);
  return columns.flatMap(({ appointments }) => appointments.map(({ marks }) => marks));
}

test("overlapping appointments share a column, and every other row is a slot", async ({
  frontDesk,
}) => {
  const { reference } = await frontDesk.book({ time: "10:00" });
  await frontDesk.book({ time: "10:15", service: "Filling", overbooks: [reference] });
  await frontDesk.book({ time: "11:15" });
  const model = await loadModel(frontDesk);
  expect([model.rows[0].label, model.rows.at(-1).label]).toEqual(["8:00 AM", "5:45 PM"]);
  expect(model.columns[2].appointments).toMatchObject([
    { top: 8, bottom: 10, laneIndex: 0, laneCount: 2, color: "blue" },
    { top: 9, bottom: 13, laneIndex: 1, laneCount: 2, color: "purple" },
    { top: 13, bottom: 15, laneIndex: 0, laneCount: 1 },
  ]);
  expect(model.columns[2].shades).toMatchObject([
    { kind: "closed", top: 0, bottom: 4 },
    { kind: "closed", top: 36, bottom: 40 },
  ]);
  const items = listGridItems(model);
  expect(items.map(({ length }) => length)).toEqual([40, 40, 36]);
  const card = findAdjacentItem(items, items[1][8], "ArrowRight");
  expect(card.appointment.reference).toBe(reference);
  expect(findAdjacentItem(items, card, "ArrowDown").appointment.serviceName).toBe("Filling");
  expect(findAdjacentItem(items, card, "ArrowUp").startsAt).toBe(toInstant("09:45"));
  expect(findAdjacentItem(items, card, "ArrowRight")).toBeUndefined();
});

test("no two overlapping ranges share a lane", () => {
  const range = fc
    .tuple(fc.nat(40), fc.integer({ min: 1, max: 8 }))
    .map(([top, rowCount]) => ({ top, bottom: top + rowCount }));
  const property = fc.property(fc.array(range), (ranges) => {
    const cards = assignLanes(ranges);
    expect(cards).toHaveLength(ranges.length);
    for (const card of cards) {
      expect(card.laneIndex).toBeLessThan(card.laneCount);
      for (const other of cards) {
        if (other === card || other.top >= card.bottom || card.top >= other.bottom) continue;
        expect(other.laneIndex).not.toBe(card.laneIndex);
        expect(other.laneCount).toBe(card.laneCount);
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test.for([
  ["shorter hours", (db) => configureBusiness(db, { weeklyHours: buildDailyHours(540, 615) })],
  ["a holiday", (db) => db.holiday.create({ data: { date: TUESDAY, name: "Town day" } })],
  [
    "archiving its room",
    async (db, { id }) =>
      db.room.create({
        data: { name: "Annex", archivedAt: new Date(0), appointments: { connect: { id } } },
      }),
  ],
  ["archiving its provider", (db) => db.provider.updateMany({ data: { archivedAt: new Date(0) } })],
  [
    "time off",
    (db, { providerId, startsAt, endsAt }) =>
      db.timeOff.create({ data: { providerId, startsAt, endsAt } }),
  ],
])("an appointment needs rescheduling after %s", async ([, applyChange], { app, frontDesk }) => {
  const appointment = await frontDesk.book();
  expect(await listMarks(frontDesk)).toEqual([[]]);
  await applyChange(app.db, appointment);
  expect(await listMarks(frontDesk)).toEqual([["needs_rescheduling"]]);
});

test("the balance mark covers only the customer's share, and not a bankruptcy", async ({
  app: { db },
  clock,
  frontDesk,
}) => {
  const { id, personId } = await frontDesk.book();
  const linkAccount = (accountId) =>
    db.person.update({ where: { id: personId }, data: { accountId, staffAlert: "Latex" } });
  await db.appointment.update({ where: { id }, data: { confirmedAt: new Date(clock.now()) } });
  // This account's only open charge is pending with an insurer.
  const insured = await insertTestAccount(db, "00104321");
  await seedSampleFamilyCharges(db, clock.now());
  expect((await db.account.findUnique({ where: { id: insured.id } })).balanceMinor).toBe(120_00);
  await linkAccount(insured.id);
  expect(await listMarks(frontDesk)).toEqual([["alert", "confirmed"]]);

  const { id: accountId } = await insertTestAccount(db, "1234");
  await insertLedgerEntry(frontDesk.getContext(), {
    ...{ accountId, type: "charge", amountMinor: 50_00, description: "X-rays" },
    ...{ effectiveDate: "2027-01-04", sourceKey: "x-rays" },
  });
  await linkAccount(accountId);
  expect(await listMarks(frontDesk)).toEqual([["alert", "balance_due", "confirmed"]]);
  await db.hold.create({
    data: { accountId, kind: "bankruptcy", reason: "Chapter 7", placedAt: new Date(0) },
  });
  expect(await listMarks(frontDesk)).toEqual([["alert", "confirmed"]]);
});

test("a repeated hour has its own rows, and a skipped hour has no slot", async ({
  app,
  frontDesk,
}) => {
  await configureBusiness(app.db, { weeklyHours: buildDailyHours(0, 240) });
  const listHours = ({ rows }) => rows.flatMap(({ hourLabel }) => hourLabel ?? []);
  const spring = await loadModel(frontDesk, { dates: ["2027-03-14"] });
  expect(listHours(spring)).toEqual(["12 AM", "1 AM", "3 AM", "4 AM"]);
  const springWeek = await loadModel(frontDesk, { dates: ["2027-03-13", "2027-03-14"] });
  expect(springWeek.columns[1].rowStarts.slice(7, 13)).toEqual([
    Date.parse("2027-03-14T06:45Z"),
    ...[null, null, null, null],
    Date.parse("2027-03-14T07:00Z"),
  ]);

  await frontDesk.book({ date: "2027-11-07", time: "01:30", service: "Filling" });
  const fall = await loadModel(frontDesk, { dates: ["2027-11-07"] });
  expect(listHours(fall).slice(0, 4)).toEqual(["12 AM", "1 AM EDT", "1 AM EST", "2 AM"]);
  expect(fall.columns[2].appointments).toMatchObject([{ top: 6, bottom: 10 }]);
});

test("a drag proposes the position that the grid then shows", async ({ frontDesk }) => {
  const { reference } = await frontDesk.book({ time: "10:10" });
  const model = await loadModel(frontDesk);
  const drag = createDragState(model, 2, model.columns[2].appointments[0]);
  expect(isDragChanged(applyDragTarget(drag, { columnIndex: 3 }))).toBe(false);
  expect(toMoveParams(applyDragTarget(drag, { minutes: -15 }))).toMatchObject({
    moveTo: new Date(toInstant("10:10")).toISOString(),
    minutes: "15",
  });
  const query = toMoveParams(applyDragTarget(drag, { columnIndex: 0, rowIndex: 12, minutes: 45 }));
  expect(query).toEqual({
    appointment: reference,
    moveTo: new Date(toInstant("11:00")).toISOString(),
    providerId: model.columns[0].providerId,
    minutes: "45",
  });
  expect((await loadModel(frontDesk, { query })).proposal).toEqual({
    ...{ columnIndex: 0, top: 12, bottom: 15 },
    label: "11:00 AM · 45 min",
  });
  expect(parseProposedSlot({ ...query, moveTo: "soon" }, timeZone)).toBeUndefined();
});

test("the view by room keeps appointments that have none", async ({ app, frontDesk }) => {
  await addRooms(app.db, 2);
  await frontDesk.book();
  await frontDesk.book({ time: "11:00", service: "Filling" });
  expect((await loadModel(frontDesk, { byRoom: true })).columns).toMatchObject([
    { title: "Room 1", isBookable: true, appointments: [{ serviceName: "Check-up" }] },
    { title: "Room 2", isBookable: true, appointments: [] },
    { title: "No room", isBookable: false, appointments: [{ serviceName: "Filling" }] },
  ]);
});

test("the next open date skips weekends and holidays", async ({ app: { db }, frontDesk }) => {
  await db.holiday.create({ data: { date: "2027-03-08", name: "Town day" } });
  const providers = await db.provider.findMany();
  expect(await findNextOpenDate(frontDesk.getContext(), "2027-03-06", providers)).toBe(
    "2027-03-09",
  );
  expect(await findNextOpenDate(frontDesk.getContext(), "2027-03-06", [])).toBeNull();
});

test("a new service gets an unused color, and an edit without a color keeps it", async ({
  frontDesk,
}) => {
  const loadService = async (name) =>
    (await listServices(frontDesk.getContext())).find((service) => service.name === name);
  const saveCrown = async (changes) => {
    const service = (await loadService("Crown")) ?? {
      ...(await loadService("Filling")),
      id: undefined,
    };
    await saveService(frontDesk.getContext(), { ...service, name: "Crown", ...changes });
    return (await loadService("Crown")).color;
  };
  expect(await saveCrown({ color: undefined })).toBe("pink");
  expect(await saveCrown({ color: "lime" })).toBe("lime");
  expect(await saveCrown({ color: undefined })).toBe("lime");
});

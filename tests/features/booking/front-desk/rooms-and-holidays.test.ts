import { expect } from "vitest";
import { isPostgresServer } from "@/tests/support/database";
import { getResultCode } from "@/tests/support/runtime-client";
import {
  addRooms,
  bookCheckup,
  CHECKUP_INPUT,
  configureBusiness,
  fetchAvailableTimes,
  TUESDAY,
} from "../fixtures";
import { test } from "./fixtures";

test("a room is taken with its buffers, whoever the provider is", async ({ customer, db }) => {
  await configureBusiness(db, { bufferAfterMinutes: 15 });
  await addRooms(db, 1);
  await bookCheckup(await customer("Jordan Lee"));
  const other = await customer("Sam Other");
  expect((await fetchAvailableTimes(other, { provider: "Chen" })).slice(0, 2)).toEqual([
    "09:00",
    "11:00",
  ]);
  expect(await fetchAvailableTimes(other, { provider: "Chen", service: "Consultation" })).toContain(
    "10:00",
  );
});

test("a reschedule and a cancellation free the room", async ({ customer, db }) => {
  await addRooms(db, 1);
  const [jordan, other] = [await customer("Jordan Lee"), await customer("Sam Other")];
  await bookCheckup(jordan);
  await jordan.complete("reschedule", { date: TUESDAY, time: "09:00" });
  expect((await fetchAvailableTimes(other, { provider: "Chen" })).slice(0, 2)).toEqual([
    "09:30",
    "10:00",
  ]);
  await jordan.complete("cancel_appointment", {});
  expect(await db.reservation.count()).toBe(0);
});

test.runIf(isPostgresServer).for([1, 2])(
  "parallel confirms with three providers fill %i rooms",
  async (rooms, { customer, db }) => {
    await addRooms(db, rooms);
    const competitors = await Promise.all(
      Array.from({ length: 9 }, () => customer("Other Customer")),
    );
    const previews = await Promise.all(
      competitors.map((competitor, index) =>
        competitor.invoke("book", {
          ...CHECKUP_INPUT,
          provider: ["Rivera", "Chen", "Okafor"][index % 3],
        }),
      ),
    );
    const results = await Promise.all(
      competitors.map((competitor, index) => competitor.confirm(previews[index])),
    );
    expect(results.map(getResultCode).sort()).toEqual([
      ...Array(rooms).fill("completed"),
      ...Array(9 - rooms).fill("needs_selection"),
    ]);
    const stored = await db.appointment.findMany({ include: { reservations: true } });
    expect(new Set(stored.map(({ roomId }) => roomId)).size).toBe(rooms);
    for (const { personId, providerId, roomId, reservations } of stored) {
      expect(reservations.map(({ resourceId }) => resourceId).sort()).toEqual(
        [personId, providerId, roomId].sort(),
      );
    }
  },
);

test("a holiday closes everyone without an override, also to the front desk", async ({
  customer,
  db,
  frontDesk,
}) => {
  await db.holiday.create({ data: { date: TUESDAY, name: "Town Day" } });
  const hours = [{ startMinute: 540, endMinute: 600 }];
  await db.dateOverride.create({
    data: { date: TUESDAY, hours, provider: { connect: { name: "Dr. Chen" } } },
  });
  expect(await fetchAvailableTimes(await customer("Jordan Lee"), { provider: "any" })).toEqual([
    "09:00",
    "09:30",
  ]);
  expect(await frontDesk.book({ time: "09:00" })).toMatchObject({ error: { code: "SLOT_LOST" } });
});

import * as fc from "fast-check";
import { expect } from "vitest";
import { bookAppointment } from "@/lib/features/booking/appointments/book-appointment";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { test } from "@/tests/support/fixtures";
import { addRooms, buildDailyHours, configureBusiness, TUESDAY } from "../fixtures";

const WORKDAY_START_MS = Date.parse(`${TUESDAY}T09:00-05:00`);

const scenarioArbitrary = fc.record({
  rules: fc.record({
    durationMinutes: fc.constantFrom(15, 30, 50),
    stepMinutes: fc.constantFrom(15, 30),
    bufferBeforeMinutes: fc.constantFrom(0, 10),
    bufferAfterMinutes: fc.constantFrom(0, 20),
  }),
  roomCount: fc.nat(2),
  attempts: fc.array(
    fc.record({
      customerIndex: fc.nat(2),
      serviceName: fc.constantFrom("Check-up", "Cleaning"),
      providerName: fc.constantFrom("Dr. Rivera", "Dr. Chen", "any"),
      quarterHours: fc.integer({ min: -1, max: 12 }),
    }),
    { minLength: 12, maxLength: 12 },
  ),
});

test("a slot can be booked exactly when it is listed", async ({ customer, db, clock }) => {
  const customers = await Promise.all(["Ana", "Ben", "Cy"].map(customer));
  const observedOutcomes = new Set();

  async function attemptBooking({ customerIndex, serviceName, providerName, quarterHours }) {
    const { actor, invoke } = customers[customerIndex];
    const input = { date: TUESDAY, service: serviceName, provider: providerName, person: "me" };
    const { slots } = (await invoke("availability", input)).data;
    const startsAt = WORKDAY_START_MS + quarterHours * 15 * MINUTE_MS;
    const isListed = slots.some((slot) => Date.parse(slot.startsAt) === startsAt);

    // Calls `bookAppointment` directly, because the runtime never passes it an unlisted slot.
    const service = await db.service.findUniqueOrThrow({ where: { name: serviceName } });
    const provider = await db.provider.findUnique({ where: { name: providerName } });
    const attendee = await db.person.findFirstOrThrow({ where: { userId: actor.id } });
    const slot = { serviceId: service.id, providerId: provider?.id ?? null, startsAt };
    const { ok: isBooked } = await executeCommand({ db, actor, now: clock.now() }, (context) =>
      bookAppointment({ ...context, channel: "web" }, { ...service, ...slot, attendee }),
    );
    expect(isBooked).toBe(isListed);
    observedOutcomes.add(isBooked);
  }

  const property = fc.property(scenarioArbitrary, async ({ rules, roomCount, attempts }) => {
    await db.appointment.deleteMany();
    await db.runtimeSession.deleteMany();
    await configureBusiness(db, { weeklyHours: buildDailyHours(540, 720), ...rules });
    await db.room.deleteMany();
    await addRooms(db, roomCount, ["Check-up", "Cleaning"]);
    for (const attempt of attempts) await attemptBooking(attempt);
  });
  await fc.assert(property, { seed: 20270302, numRuns: 6 });
  expect(observedOutcomes).toEqual(new Set([true, false]));
});

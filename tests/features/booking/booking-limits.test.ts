import { expect } from "vitest";
import { bookAppointmentAsStaff } from "@/lib/features/booking/appointments/book-appointment";
import { BusinessSettings, saveSettings } from "@/lib/platform/settings/business-settings";
import { DAY_MS } from "@/lib/shared/time/units";
import { isPostgresServer } from "@/tests/support/database";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { withNewSession } from "@/tests/support/sign-up";
import { PHONE, test } from "../billing/fixtures";
import { bookCheckup, CHECKUP_INPUT } from "./fixtures";

const DEFAULT_SETTINGS = BusinessSettings.parse({});
const NAMES = ["Ana Diaz", "Ben Okafor", "Cleo Park", "Dev Shah", "Eli Moss", "Fay Wong"];
const LIMIT_MESSAGE = /front desk can book more/;

/** 10:00 on successive Tuesdays, so that no two bookings conflict. */
const getSlot = (index: number) => ({
  ...CHECKUP_INPUT,
  date: Temporal.PlainDate.from(CHECKUP_INPUT.date).add({ weeks: index }).toString(),
});
const getPhone = (index: number) => `+1617555012${index}`;

test("by default one person cannot book without limit", async ({ customer, db }) => {
  const ana = await customer("Ana Diaz");
  const { maxBookingsPerPerson } = DEFAULT_SETTINGS;
  for (let index = 0; index < maxBookingsPerPerson; index++) await bookCheckup(ana, getSlot(index));
  const result = await ana.invoke("book", getSlot(maxBookingsPerPerson));
  expect(result.error).toMatchObject({
    code: "TOOL_REJECTED",
    message: expect.stringMatching(LIMIT_MESSAGE),
  });
  expect(await db.appointment.count()).toBe(maxBookingsPerPerson);
});

test("a reschedule is allowed at the limit, and canceled or past appointments do not count", async ({
  customer,
  db,
  clock,
}) => {
  await saveSettings(db, { maxBookingsPerPerson: 1 });
  const ana = await customer("Ana Diaz");
  const { reference } = await bookCheckup(ana, getSlot(1));
  await ana.complete("reschedule", {
    appointment: reference,
    date: getSlot(2).date,
    time: "10:00",
  });
  await ana.complete("cancel_appointment", { appointment: reference });
  await bookCheckup(ana, getSlot(0));
  clock.advance(3 * DAY_MS);
  await bookCheckup(ana, getSlot(1));
  expect(await db.appointment.count({ where: { status: "booked" } })).toBe(2);
});

test("the front desk is not limited, and its bookings do not count", async ({
  customer,
  db,
  staff,
  clock,
}) => {
  await saveSettings(db, { maxBookingsPerPerson: 2, maxBookingsPerLogin: 2 });
  const ana = await customer("Ana Diaz");
  await bookCheckup(ana, getSlot(0));
  const { personId, serviceId, providerId, startsAt, service } =
    await db.appointment.findFirstOrThrow({ include: { service: true } });
  const bookAsStaff = (dayCount: number) =>
    bookAppointmentAsStaff(
      { db, actor: staff, now: clock.now() },
      {
        nonce: `day ${dayCount}`,
        serviceId,
        providerId,
        startsAt: startsAt.getTime() + dayCount * DAY_MS,
        durationMinutes: service.durationMinutes,
        priceMinor: service.priceMinor,
        personId,
      },
    );
  await bookAsStaff(1);
  await bookCheckup(ana, getSlot(1));
  await bookAsStaff(2);
  expect(await db.appointment.count()).toBe(4);
});

test.runIf(isPostgresServer)(
  "parallel confirms cannot exceed a login's limit",
  async ({ app, customer, db }) => {
    await saveSettings(db, { maxBookingsPerLogin: 2 });
    const { actor } = await customer("Pat Parent");
    const devices = NAMES.map(() => createRuntimeClient(app.runtime, withNewSession(actor)));
    const previews = await Promise.all(
      devices.map((device, index) =>
        device.invoke("book", { ...getSlot(index), name: NAMES[index] }),
      ),
    );
    const results = await Promise.all(
      devices.map((device, index) => device.confirm(previews[index])),
    );
    expect(results.filter(({ error }) => LIMIT_MESSAGE.test(error?.message))).toHaveLength(4);
    expect([await db.appointment.count(), await db.person.count()]).toEqual([2, 3]);
  },
);

test.runIf(isPostgresServer).for([
  ["calling number", (index: number) => ({ number: PHONE, phone: getPhone(index) })],
  ["given number", () => ({ number: undefined, phone: PHONE })],
] as const)(
  "parallel calls cannot exceed the limits of a %s",
  async ([, getNumbers], { call, db }) => {
    await saveSettings(db, { maxBookingsPerNumber: 2 });
    await Promise.all(
      NAMES.map(async (name, index) => {
        const { number, phone } = getNumbers(index);
        const caller = await call({ number });
        await caller.use("book", { ...getSlot(index), name, phone });
        await caller.use("request_callback", { name, phone });
      }),
    );
    expect([await db.appointment.count(), await db.person.count()]).toEqual([2, 2]);
    expect(await db.customerRequest.count()).toBe(DEFAULT_SETTINGS.maxCallbacksPerNumber);

    const otherCaller = await call({ number: "+16175550199" });
    expect(await otherCaller.use("book", { ...getSlot(6), name: "Gus Hill" })).toMatchObject({
      booked: true,
    });
    expect(await otherCaller.use("request_callback")).toMatchObject({ recorded: true });
  },
);

test("one call with no calling number is limited, whatever it gives", async ({ call, db }) => {
  await saveSettings(db, { maxBookingsPerNumber: 2 });
  const caller = await call();
  for (const [index, name] of NAMES.slice(0, 3).entries()) {
    await caller.use("book", { ...getSlot(index), name, phone: getPhone(index) });
  }
  expect(await db.appointment.count()).toBe(2);
});

test("a person's limit holds across calls", async ({ call, db }) => {
  await saveSettings(db, { maxBookingsPerPerson: 1 });
  for (const index of [0, 1]) {
    await (await call()).use("book", { ...getSlot(index), name: "Ana Diaz", phone: PHONE });
  }
  expect(await db.appointment.count()).toBe(1);
});

test("closing a callback allows another to that number", async ({ call, db }) => {
  await saveSettings(db, { maxCallbacksPerNumber: 1 });
  const requestCallback = async () => (await call({ number: PHONE })).use("request_callback");
  await requestCallback();
  expect(await requestCallback()).toMatchObject({ recorded: false });
  expect(await db.customerRequest.count()).toBe(1);
  await db.customerRequest.updateMany({ data: { closedAt: new Date() } });
  expect(await requestCallback()).toMatchObject({ recorded: true });
});

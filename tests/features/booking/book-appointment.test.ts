import { describe, expect } from "vitest";
import { test } from "@/tests/support/fixtures";
import {
  getOptionLabels,
  getResultCode,
  stripResultMetadata,
} from "@/tests/support/runtime-client";
import { dumpBusinessRecords } from "@/tests/support/tables";
import {
  bookCheckup,
  CHECKUP_INPUT,
  configureBusiness,
  fetchAvailableTimes,
  TUESDAY,
} from "./fixtures";

test("a customer goes from a missing date to a stored booking", async ({ customer, db }) => {
  const jordan = await customer("Jordan Lee");
  const before = await dumpBusinessRecords(db);
  expect(await jordan.invoke("book")).toMatchObject({ missing: ["/date"], meta: { toolCalls: 0 } });

  const services = await jordan.invoke("book", { date: TUESDAY, notes: "A sore tooth" });
  const preview = await jordan.choose(await jordan.choose(services, "Cleaning"), "10:00 AM");
  expect(preview.confirmation.preview).toMatchObject({
    for: "Jordan Lee",
    service: "Cleaning",
    provider: "Any provider",
    when: "Tuesday, March 2, 2027 at 10:00 AM EST",
    price: "$120.00",
  });
  expect(await dumpBusinessRecords(db)).toEqual(before);

  const { appointment } = (await jordan.confirm(preview)).data;
  expect(await db.appointment.findMany()).toMatchObject([
    {
      reference: appointment.reference,
      startsAt: new Date("2027-03-02T15:00Z"),
      endsAt: new Date("2027-03-02T15:45Z"),
      priceMinor: 120_00,
      notes: "A sore tooth",
    },
  ]);
  expect((await jordan.invoke("my_appointments")).data.appointments).toEqual([appointment]);
});

test("services are found by name or description, and business_info returns the hours", async ({
  customer,
}) => {
  const jordan = await customer("Jordan Lee");
  const searchServices = async (q) => (await jordan.invoke("search_services", { q })).data.services;
  expect(await searchServices("check up")).toMatchObject([{ name: "Check-up", price: "$85.00" }]);
  expect(await searchServices("cavity")).toMatchObject([{ name: "Filling" }]);
  expect(await searchServices("haircut")).toEqual([]);
  expect((await jordan.invoke("business_info")).data.hours).toContainEqual({
    days: "Monday to Friday",
    hours: "9:00 AM to 5:00 PM",
  });
});

test.for([
  ["an impossible date", { date: "2027-02-30" }, "/date"],
  ["a past date", { date: "2027-02-28" }, "/date"],
  ["the year zero", { date: "0000-01-01" }, "/date"],
  ["an impossible time", { time: "24:00" }, "/time"],
  ["an unknown service", { service: "Haircut" }, "/service"],
  ["an unknown provider", { provider: "Dr. Who" }, "/provider"],
  ["an ambiguous provider", { provider: "Dr" }, "/provider"],
  ["an unknown person", { person: "Nobody" }, "/person"],
  ["an impossible phone number", { name: "Mia Lee", phone: "12" }, "/phone"],
  ["overlong notes", { notes: "x".repeat(1001) }, "/notes"],
  ["a client-supplied slot", { slot: { startsAt: 0 } }, "/slot"],
])(
  "%s is rejected with its pointer, and the flow is unchanged",
  async ([, changes, pointer], { customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const pending = await jordan.invoke("book", CHECKUP_INPUT);
    const before = await dumpBusinessRecords(db);
    expect((await jordan.invoke("book", { ...CHECKUP_INPUT, ...changes })).error).toMatchObject({
      code: "INPUT_SCHEMA_VIOLATION",
      details: { problems: [{ pointer }] },
    });
    expect(stripResultMetadata(await jordan.current())).toEqual(stripResultMetadata(pending));
    expect(await dumpBusinessRecords(db)).toEqual(before);
  },
);

test.for([
  ["2027-03-06", "The next day with one is Monday, March 8."],
  ["9999-12-31", "We take bookings up to Sunday, May 30."],
])(
  "%s has no times, so another date is asked for",
  async ([date, expectedMessage], { customer }) => {
    const jordan = await customer("Jordan Lee");
    expect(await jordan.invoke("book", { ...CHECKUP_INPUT, date })).toMatchObject({
      missing: ["/date"],
      message: expect.stringContaining(expectedMessage),
    });
  },
);

describe("between preview and confirm", () => {
  test("a slot that is taken returns a new selection", async ({ customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const preview = await jordan.invoke("book", { ...CHECKUP_INPUT, name: "Mia Lee" });
    await bookCheckup(await customer("Other Customer"));
    const before = await dumpBusinessRecords(db);

    const refreshedSelection = await jordan.confirm(preview);
    expect(refreshedSelection.message).toContain("That time is no longer free.");
    expect(getOptionLabels(refreshedSelection)).not.toContain("10:00 AM");
    expect(await dumpBusinessRecords(db)).toEqual(before);
    const { data } = await jordan.confirm(await jordan.choose(refreshedSelection, "10:30 AM"));
    expect(data.appointment).toMatchObject({ person: "Mia Lee", provider: "Dr. Rivera" });
  });

  test("a new price needs a new approval", async ({ customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const preview = await jordan.invoke("book", CHECKUP_INPUT);
    await configureBusiness(db, { priceMinor: 99_00 });
    const refreshedSelection = await jordan.confirm(preview);
    expect(refreshedSelection.message).toContain("The price has changed");
    expect(await db.appointment.count()).toBe(0);
    expect((await jordan.choose(refreshedSelection, "10:00 AM")).confirmation.preview.price).toBe(
      "$99.00",
    );
  });

  test("a new length needs a new approval", async ({ customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const preview = await jordan.invoke("book", CHECKUP_INPUT);
    await configureBusiness(db, { durationMinutes: 60 });
    const refreshedSelection = await jordan.confirm(preview);
    expect(await db.appointment.count()).toBe(0);
    expect((await jordan.choose(refreshedSelection, "10:00 AM")).confirmation.preview.length).toBe(
      "1 hour",
    );
  });

  test("a service that is withdrawn is not booked", async ({ customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const preview = await jordan.invoke("book", CHECKUP_INPUT);
    await configureBusiness(db, { providers: { set: [] } });
    expect(getResultCode(await jordan.confirm(preview))).toBe("TOOL_REJECTED");
    expect(await db.appointment.count()).toBe(0);
  });
});

test("a slot that is taken before selection returns a new selection", async ({ customer }) => {
  const jordan = await customer("Jordan Lee");
  const times = await jordan.invoke("book", { ...CHECKUP_INPUT, time: undefined });
  await bookCheckup(await customer("Other Customer"));
  expect(getOptionLabels(await jordan.choose(times, "10:00 AM"))).not.toContain("10:00 AM");
});

describe("the domain event and the email job", () => {
  test("are stored with the booking", async ({ customer, db }) => {
    const jordan = await customer("Jordan Lee");
    const { reference: subject } = await bookCheckup(jordan);
    expect(await db.domainEvent.findMany()).toMatchObject([
      { type: "appointment.booked", subject, actor: `user:${jordan.actor.id}` },
    ]);
    expect(await db.job.findMany()).toMatchObject([{ subject, state: "queued" }]);
  });

  test.for(["DomainEvent", "Job"])(
    "failing on %s rolls back the booking",
    async (table, { customer, db }) => {
      const jordan = await customer("Jordan Lee");
      const before = await dumpBusinessRecords(db);
      await db.$executeRawUnsafe(`ALTER TABLE "${table}" ADD CONSTRAINT broken CHECK (false)`);
      await expect(bookCheckup(jordan)).rejects.toThrow("broken");
      await db.$executeRawUnsafe(`ALTER TABLE "${table}" DROP CONSTRAINT broken`);
      expect(await dumpBusinessRecords(db)).toEqual(before);
      expect(await fetchAvailableTimes(jordan)).toContain("10:00");
    },
  );
});

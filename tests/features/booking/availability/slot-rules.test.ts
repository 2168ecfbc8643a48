// `findSlots` has unit tests. These verify that stored records are passed to it correctly.
import { expect } from "vitest";
import { test } from "@/tests/support/fixtures";
import { getOptionLabels } from "@/tests/support/runtime-client";
import { dumpBusinessRecords } from "@/tests/support/tables";
import {
  bookCheckup,
  buildDailyHours,
  CHECKUP_INPUT,
  configureBusiness,
  fetchAvailableSlots,
  fetchAvailableTimes,
  TUESDAY,
} from "../fixtures";

const CONNECT_RIVERA = { connect: { name: "Dr. Rivera" } };

test("New York opens at 09:00 on both sides of a DST transition", async ({ customer }) => {
  const jordan = await customer("Jordan Lee");
  const bookAtNine = async (date) => (await bookCheckup(jordan, { date, time: "9:00" })).startsAt;
  expect(await bookAtNine("2027-03-12")).toBe("2027-03-12T14:00:00.000Z");
  expect(await bookAtNine("2027-03-15")).toBe("2027-03-15T13:00:00.000Z");
});

test("Kolkata's hourly times start on the hour", async ({ customer, db }) => {
  const hourly = { durationMinutes: 60, stepMinutes: 60 };
  await configureBusiness(db, {
    timeZone: "Asia/Kolkata",
    weeklyHours: buildDailyHours(540, 720),
    ...hourly,
  });
  expect(await fetchAvailableTimes(await customer("Jordan Lee"))).toEqual([
    "09:00",
    "10:00",
    "11:00",
  ]);
});

test("hours from 22:30 to 02:00 offer 23:30, and 01:00 last", async ({ customer, db }) => {
  const weeklyHours = [{ weekday: 2, startMinute: 1350, endMinute: 1560 }];
  await configureBusiness(db, { weeklyHours, durationMinutes: 60 });
  const jordan = await customer("Jordan Lee");
  const wednesday = { date: "2027-03-03" };
  expect(await fetchAvailableTimes(jordan)).toEqual(["22:30", "23:00", "23:30"]);
  expect(await fetchAvailableTimes(jordan, wednesday)).toEqual(["00:00", "00:30", "01:00"]);
  await bookCheckup(jordan, { time: "23:30" });
  expect(await fetchAvailableTimes(jordan, wednesday)).toEqual(["00:30", "01:00"]);
});

test("a date in Sydney has its own morning and no more", async ({ customer, db, clock }) => {
  clock.set("2027-02-01T00:00Z");
  await configureBusiness(db, { timeZone: "Australia/Sydney" });
  const slots = await fetchAvailableSlots(await customer("Jordan Lee"), { date: "2027-02-02" });
  expect(slots[0]).toMatchObject({ time: "09:00", startsAt: "2027-02-01T22:00:00.000Z" });
  expect(slots.at(-1)).toMatchObject({ time: "16:30", startsAt: "2027-02-02T05:30:00.000Z" });
});

test("the repeated autumn hour is a choice, not a guess", async ({ customer, db, clock }) => {
  clock.set("2027-11-05T12:00Z");
  await configureBusiness(db, { weeklyHours: buildDailyHours(0, 240) });
  const jordan = await customer("Jordan Lee");
  const offer = await jordan.invoke("book", {
    ...CHECKUP_INPUT,
    date: "2027-11-07",
    time: "01:30",
  });
  expect(getOptionLabels(offer)).toEqual(["1:30 AM EDT", "1:30 AM EST"]);
  const { data } = await jordan.confirm(await jordan.choose(offer, "1:30 AM EST"));
  expect(data.appointment.startsAt).toBe("2027-11-07T06:30:00.000Z");
});

test("a 50-minute appointment starts by 17:10 when closing is at 18:00", async ({
  customer,
  db,
}) => {
  await configureBusiness(db, {
    weeklyHours: buildDailyHours(540, 1080),
    durationMinutes: 50,
    stepMinutes: 10,
  });
  expect((await fetchAvailableTimes(await customer("Jordan Lee"))).at(-1)).toBe("17:10");
});

test("13:10 is rejected inside the buffer after a 12:00 appointment", async ({ customer, db }) => {
  await configureBusiness(db, { durationMinutes: 60, stepMinutes: 10, bufferAfterMinutes: 30 });
  const jordan = await customer("Jordan Lee");
  const earlyPreview = await jordan.invoke("book", { ...CHECKUP_INPUT, time: "13:10" });
  await bookCheckup(await customer("Noon Visitor"), { time: "12:00" });
  const before = await dumpBusinessRecords(db);

  expect(getOptionLabels(await jordan.confirm(earlyPreview))).not.toContain("1:10 PM");
  const offered = getOptionLabels(await jordan.invoke("book", { ...CHECKUP_INPUT, time: "13:10" }));
  expect(offered).not.toContain("1:10 PM");
  expect(offered).toContain("1:30 PM");
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("two hours' notice is checked again at confirm", async ({ customer, db, clock }) => {
  await configureBusiness(db, { noticeMinutes: 120 });
  const jordan = await customer("Jordan Lee");
  clock.set(`${TUESDAY}T07:58-05:00`);
  const preview = await jordan.invoke("book", CHECKUP_INPUT);
  clock.set(`${TUESDAY}T08:01-05:00`);
  expect(getOptionLabels(await jordan.confirm(preview))[0]).toBe("10:30 AM");
  expect(await db.appointment.count()).toBe(0);
});

test("opening one Saturday leaves the others closed", async ({ customer, db }) => {
  const hours = [{ startMinute: 540, endMinute: 720 }];
  await db.dateOverride.create({ data: { provider: CONNECT_RIVERA, date: "2027-03-13", hours } });
  const jordan = await customer("Jordan Lee");
  expect(await fetchAvailableTimes(jordan, { date: "2027-03-06" })).toEqual([]);
  expect(await fetchAvailableTimes(jordan, { date: "2027-03-13" })).toHaveLength(6);
  expect(await fetchAvailableTimes(jordan, { date: "2027-03-20" })).toEqual([]);
});

test("weeks of time off leave a provider out of any provider", async ({ customer, db }) => {
  const span = { startsAt: new Date("2027-02-01"), endsAt: new Date("2027-04-01") };
  await db.timeOff.create({ data: { provider: CONNECT_RIVERA, ...span } });
  const jordan = await customer("Jordan Lee");
  expect(await fetchAvailableTimes(jordan)).toEqual([]);
  const [first] = await fetchAvailableSlots(jordan, { provider: "any" });
  expect(first.providers).toEqual(["Dr. Chen", "Dr. Okafor"]);
});

test("a provider's hours are read in their own zone", async ({ customer, db }) => {
  await db.provider.update({
    where: CONNECT_RIVERA.connect,
    data: { timeZone: "America/Los_Angeles" },
  });
  expect((await fetchAvailableTimes(await customer("Jordan Lee")))[0]).toBe("12:00");
});

import { saveSettings } from "@/lib/platform/settings/business-settings";

/** The day after the fake clock starts. */
export const TUESDAY = "2027-03-02";

/** With these, `book` goes straight to its preview. */
export const CHECKUP_INPUT = {
  date: TUESDAY,
  time: "10:00",
  service: "Check-up",
  provider: "Rivera",
};

export const buildDailyHours = (startMinute, endMinute) =>
  [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({ weekday, startMinute, endMinute }));

/** Changes the sample business: its zone, every provider's hours, and the check-up's rules. */
export async function configureBusiness(db, { timeZone, weeklyHours, ...rules }) {
  if (timeZone) await saveSettings(db, { timeZone });
  if (weeklyHours) await db.provider.updateMany({ data: { weeklyHours } });
  await db.service.update({ where: { name: "Check-up" }, data: rules });
}

/** Makes these services need one of "Room 1", "Room 2" and so on. */
export async function addRooms(db, count, serviceNames = ["Check-up"]) {
  const services = { connect: serviceNames.map((name) => ({ name })) };
  for (let number = 1; number <= count; number++) {
    await db.room.create({ data: { name: `Room ${number}`, services } });
  }
}

export async function bookCheckup(customer, changes = {}) {
  return (await customer.complete("book", { ...CHECKUP_INPUT, ...changes })).appointment;
}

export async function fetchAvailableSlots(customer, changes = {}) {
  const { date, service, provider } = { ...CHECKUP_INPUT, ...changes };
  return (await customer.invoke("availability", { date, service, provider })).data.slots;
}

export async function fetchAvailableTimes(customer, changes = {}) {
  return (await fetchAvailableSlots(customer, changes)).map(({ time }) => time);
}

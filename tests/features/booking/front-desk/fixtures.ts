import { randomUUID } from "node:crypto";
import { bookAppointmentAsStaff } from "@/lib/features/booking/appointments/book-appointment";
import { cancelAppointmentAsStaff } from "@/lib/features/booking/appointments/cancel-appointment";
import { rescheduleAppointmentAsStaff } from "@/lib/features/booking/appointments/reschedule-appointment";
import { createFrontDeskContext } from "@/lib/features/booking/booking-context";
import { setAttendanceStatus } from "@/lib/features/booking/front-desk/set-attendance-status";
import { createPerson } from "@/lib/features/people/save-person";
import { getInstantAtLocalTime } from "@/lib/shared/time/calendar-date";
import { test as base } from "@/tests/support/fixtures";
import { createTestUser } from "@/tests/support/sign-up";
import { TUESDAY } from "../fixtures";

export const MONDAY = "2027-03-01";

export const toInstant = (time, date = TUESDAY) =>
  getInstantAtLocalTime(date, time, "America/New_York");

/** Adds a staff client, whose appointment commands return the stored row or a `Failure`. */
export const test = base.extend("frontDesk", async ({ app, clock }) => {
  const { db } = app;
  const actor = await createTestUser(db, { name: "Sam Patel", role: "support" });
  const getContext = () => createFrontDeskContext({ db, actor, now: clock.now() });

  async function loadAppointment(command): Promise<any> {
    const result = await command;
    return result.ok ? db.appointment.findUniqueOrThrow({ where: result.data }) : result;
  }

  async function buildSlotInput({
    time = "10:00",
    date = TUESDAY,
    provider = "Dr. Rivera",
    service = "Check-up",
    overbooks = [],
    approvedClosure,
    nonce = randomUUID(),
  }: any) {
    const {
      id: serviceId,
      durationMinutes,
      priceMinor,
    } = await db.service.findUniqueOrThrow({ where: { name: service } });
    const providerId = (await db.provider.findUnique({ where: { name: provider } }))?.id ?? null;
    const startsAt = toInstant(time, date);
    return {
      nonce,
      serviceId,
      providerId,
      durationMinutes,
      priceMinor,
      overbooks,
      approvedClosure,
      startsAt,
    };
  }

  const addPerson = async (details) =>
    (await createPerson(getContext(), { nonce: randomUUID(), ...details })).data;

  async function book({ personId, ...slotOptions }: any = {}) {
    personId ??= (await addPerson({ name: "Walk In" })).id;
    const input = { ...(await buildSlotInput(slotOptions)), personId };
    return loadAppointment(bookAppointmentAsStaff(getContext(), input));
  }

  async function reschedule({ reference, revision }, slotOptions) {
    const input = {
      ...(await buildSlotInput(slotOptions)),
      durationMinutes: slotOptions.durationMinutes,
      revision,
    };
    return loadAppointment(rescheduleAppointmentAsStaff(getContext(), reference, input));
  }

  function cancel({ reference, revision }) {
    const input = { nonce: randomUUID(), revision };
    return loadAppointment(cancelAppointmentAsStaff(getContext(), reference, input));
  }

  function setStatus({ reference, revision, status }, newStatus) {
    const input = { nonce: randomUUID(), revision, status, mark: newStatus };
    return loadAppointment(setAttendanceStatus(getContext(), reference, input));
  }

  return { actor, getContext, addPerson, book, reschedule, cancel, setStatus };
});

export function insertTestAccount(db, number, details = {}) {
  const holder = { firstName: "Robin", lastName: "Vale", zip: "02134" };
  return db.account.create({
    data: { number, last4: number.slice(-4), claimCode: number, ...holder, ...details },
  });
}

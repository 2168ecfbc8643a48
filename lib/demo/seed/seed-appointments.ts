import { randomUUID } from "node:crypto";
import { APPOINTMENT_REFERENCE_PREFIX, getBufferedSpan } from "@/lib/features/booking";
import { DASHBOARD_WEEK_COUNT } from "@/lib/features/reports";
import type { Database } from "@/lib/platform/db/client";
import type { AppointmentStatus } from "@/lib/platform/db/generated/enums";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { generateReference } from "@/lib/shared/text/reference";
import { addDays, getLocalDate, getStartOfDay, getWeekday } from "@/lib/shared/time/calendar-date";
import { toDateRange, type TimeInterval } from "@/lib/shared/time/intervals";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { runSeed } from "./run-seed";

const FIRST_NAMES = "Amara Diego Elena Farid Grace Hiro Imani Lucas Noor Priya Theo".split(" ");
const LAST_NAMES = "Adeyemi Brennan Costa Haddad Kowalski Lindqvist Nguyen Shah Whitaker".split(
  " ",
);

const STAFF_ALERTS = ["Penicillin allergy", "Takes a blood thinner", "Needs an interpreter"];

/** The families that owe a balance. Jordan's is omitted, so that the demo's customer has no booking. */
const DEBTOR_ACCOUNT_NUMBERS = ["00107788", "00109050", "00110042"];
const UPCOMING_DAY_COUNT = 7;

/** The list lengths are coprime, so every name is unique. */
const SAMPLE_PEOPLE = Array.from(
  { length: FIRST_NAMES.length * LAST_NAMES.length },
  (_, index) => ({
    name: `${FIRST_NAMES[index % FIRST_NAMES.length]} ${LAST_NAMES[index % LAST_NAMES.length]}`,
    phone: `+1857555${String(100 + index).padStart(4, "0")}`,
    staffAlert: index % 8 === 0 ? STAFF_ALERTS[index % STAFF_ALERTS.length] : null,
  }),
);

/** Every sample service fits in an hour with its buffer, so appointments on the hour never overlap. */
const START_HOURS = [9, 10, 11, 13, 14, 15, 16];
const CHANNELS = ["web", "web", "web", "phone", "phone", "chat", "staff"];

/** Returns a deterministic value in [0, 1) for `seed`. */
function getPseudoRandom(seed: number): number {
  return Math.abs(Math.sin(seed) * 10_000) % 1;
}

function pickAppointmentStatus(
  { startsAt, endsAt }: TimeInterval,
  now: number,
  randomValue: number,
): AppointmentStatus {
  if (randomValue < 0.08) return "cancelled";
  if (startsAt > now) return "booked";
  if (endsAt > now) return "arrived";
  return randomValue < 0.13 ? "no_show" : "done";
}

/** Inserts `DASHBOARD_WEEK_COUNT` weeks of appointments and the coming week's, unless any exists. */
export async function seedSampleAppointments(database: Database, now = Date.now()): Promise<void> {
  await runSeed(database, async (db) => {
    if (await db.appointment.count()) return;
    const { timeZone } = await readSettings(db);
    const providers = await db.provider.findMany({
      include: { services: { orderBy: { position: "asc" } } },
      orderBy: { name: "asc" },
    });
    const rooms = await db.room.findMany({ orderBy: { name: "asc" } });
    const debtors = await db.person.findMany({
      where: { account: { number: { in: DEBTOR_ACCOUNT_NUMBERS } } },
      orderBy: { name: "asc" },
    });
    const people = await db.person.createManyAndReturn({ data: SAMPLE_PEOPLE });

    const today = getLocalDate(now, timeZone);
    const slots = Array.from(
      { length: 7 * DASHBOARD_WEEK_COUNT + UPCOMING_DAY_COUNT },
      (_, index) => addDays(today, UPCOMING_DAY_COUNT - index),
    )
      .filter((date) => getWeekday(date) <= 5)
      .flatMap((date) =>
        START_HOURS.flatMap((hour) =>
          providers.map(({ id, services }, index) => ({
            date,
            startsAt: getStartOfDay(date, timeZone) + hour * HOUR_MS,
            providerId: id,
            roomId: rooms[index]?.id,
            services,
          })),
        ),
      )
      .filter(({ date }, index) => getPseudoRandom(index + 1) < (date < today ? 0.5 : 0.7))
      // Every check-up slot of next month stays free, for visitors and the browser tests.
      .filter(
        ({ date, services }) =>
          date.slice(0, 7) <= today.slice(0, 7) ||
          services.every(({ name }) => name !== "Check-up"),
      );

    const bookings = slots.flatMap(({ date, startsAt, providerId, roomId, services }, index) => {
      const service = services[Math.floor(getPseudoRandom(index + 0.3) * services.length)];
      // The stride exceeds the provider count, so a debtor has no two appointments at one time.
      const isDebtor = date >= today && index % 11 === 0;
      const debtor = isDebtor ? debtors[(index / 11) % debtors.length] : undefined;
      const person = debtor ?? people[index % people.length];
      if (!service || !person) return [];
      const span = { startsAt, endsAt: startsAt + service.durationMinutes * MINUTE_MS };
      const status = pickAppointmentStatus(span, now, getPseudoRandom(index + 0.6));
      const appointment = {
        id: randomUUID(),
        reference: generateReference(APPOINTMENT_REFERENCE_PREFIX),
        status,
        ...(status === "no_show" && { absenceReason: "Forgot the time", waivedFeeMinor: 25_00 }),
        personId: person.id,
        serviceId: service.id,
        providerId,
        roomId,
        ...toDateRange(span),
        confirmedAt:
          getPseudoRandom(index + 0.9) < 0.55 ? new Date(Math.min(startsAt - DAY_MS, now)) : null,
        priceMinor: service.priceMinor,
        channel: CHANNELS[index % CHANNELS.length] ?? "web",
        createdAt: new Date(Math.min(startsAt - 7 * DAY_MS, now - DAY_MS)),
      };
      const reservations = [
        { resourceId: person.id, ...toDateRange(span) },
        ...[providerId, roomId ?? []].flat().map((resourceId) => ({
          resourceId,
          ...toDateRange(getBufferedSpan(startsAt, service)),
        })),
      ].map((reservation) => ({ appointmentId: appointment.id, ...reservation }));
      return { appointment, reservations: appointment.status === "cancelled" ? [] : reservations };
    });
    await db.appointment.createMany({ data: bookings.map(({ appointment }) => appointment) });
    await db.reservation.createMany({ data: bookings.flatMap(({ reservations }) => reservations) });
  });
}

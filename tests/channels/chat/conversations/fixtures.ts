import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import type { Database } from "@/lib/platform/db/client";
import { generateReference } from "@/lib/shared/text/reference";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createFakeClock } from "@/tests/support/fake-clock";
import { createTestApp, test as base } from "@/tests/support/fixtures";
import { createTestUser } from "@/tests/support/sign-up";
import { createChatClient } from "../fixtures";
import type { AppointmentSummary } from "./appointment-pattern";
import type { Conversation } from "./conversation-schema";

export const CUSTOMER_NAME = "Jordan Lee";
const TIME_ZONE = "America/New_York";

async function createSampleApp(db: Database) {
  await seedSampleBusiness(db);
  return {
    app: createTestApp({ db, clock: createFakeClock().now }),
    services: await db.service.findMany(),
    providers: await db.provider.findMany({ orderBy: { name: "desc" } }),
  };
}

export type SampleApp = Awaited<ReturnType<typeof createSampleApp>>;

/** Seeds the sample business once for each file. The clock is at Monday, March 1, 2027, 07:00. */
export const test = base.extend("sampleApp", { scope: "file" }, ({ database }) =>
  createSampleApp(database.db),
);

async function insertAppointment(
  { app: { db }, services, providers }: SampleApp,
  appointment: AppointmentSummary,
) {
  const service = services.find(({ name }) => name === appointment.service);
  if (!service) throw new Error(`Unknown service in before: ${appointment.service}`);
  const { rows } = await db.pool.query(
    `SELECT id, extract(epoch FROM $2::timestamp AT TIME ZONE $3) AS seconds FROM "Person" WHERE name = $1`,
    [appointment.person, `${appointment.date} ${appointment.time}`, TIME_ZONE],
  );
  if (rows.length === 0) throw new Error(`${appointment.person} is in before but not in people`);
  const [{ id: personId, seconds }] = rows;
  const startsAt = new Date(seconds * 1000);
  const endsAt = new Date(startsAt.getTime() + service.durationMinutes * MINUTE_MS);
  const reservedUntil = new Date(endsAt.getTime() + service.bufferAfterMinutes * MINUTE_MS);
  const overlaps = await db.reservation.findMany({
    where: { startsAt: { lt: reservedUntil }, endsAt: { gt: startsAt } },
  });
  const provider = providers.find(({ id, name }) =>
    appointment.provider
      ? name === appointment.provider
      : overlaps.every(({ resourceId }) => resourceId !== id),
  );
  if (!provider) throw new Error(`No provider for ${appointment.date} ${appointment.time}`);
  const data = [
    { resourceId: provider.id, startsAt, endsAt: reservedUntil },
    { resourceId: personId, startsAt, endsAt },
  ];
  await db.appointment.create({
    select: { id: true },
    data: {
      reference: generateReference("APT"),
      personId,
      serviceId: service.id,
      providerId: provider.id,
      startsAt,
      endsAt,
      priceMinor: service.priceMinor,
      channel: "web",
      reservations: { createMany: { data } },
    },
  });
}

/** Replaces all people and appointments with the conversation's, and returns a new login's client. */
export async function setupConversation(sampleApp: SampleApp, { people, before }: Conversation) {
  const { app } = sampleApp;
  await app.db.pool.query(`DELETE FROM "Appointment"; DELETE FROM "Person"`);
  const actor = await createTestUser(app.db, { name: CUSTOMER_NAME });
  if (people.length > 0)
    await app.db.person.createMany({ data: people.map((name) => ({ name, userId: actor.id })) });
  for (const appointment of before) await insertAppointment(sampleApp, appointment);
  return createChatClient(app, actor);
}

export async function listActiveAppointments(db: Database) {
  const { rows } = await db.pool.query<AppointmentSummary & { reference: string }>(
    `SELECT a.reference, p.name AS person, s.name AS service, d.name AS provider,
       to_char(local_start, 'YYYY-MM-DD') AS date, to_char(local_start, 'HH24:MI') AS time
     FROM "Appointment" a
       JOIN "Person" p ON p.id = a."personId"
       JOIN "Service" s ON s.id = a."serviceId"
       JOIN "Provider" d ON d.id = a."providerId",
       timezone($1, to_timestamp(extract(epoch FROM a."startsAt"))) AS local_start
     WHERE a.status <> 'cancelled' ORDER BY a."startsAt"`,
    [TIME_ZONE],
  );
  return rows;
}

import type { CommandContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";

/**
 * For a reservation `r`. The first condition uses the exclusion constraint's index. The second bounds
 * `endsAt`, or it would read every later reservation of the resource.
 */
const HAS_OVERLAP_SQL = Prisma.sql`
  EXISTS (SELECT FROM "Reservation" o WHERE o."resourceId" = r."resourceId" AND NOT o.overbooked
    AND tsrange(o."startsAt", o."endsAt") && tsrange(r."startsAt", r."endsAt"))
  OR EXISTS (SELECT FROM "Reservation" o WHERE o."resourceId" = r."resourceId" AND o."startsAt" < r."endsAt"
    AND o."endsAt" > r."startsAt" AND o."endsAt" < r."endsAt" + interval '2 days')`;

/**
 * Books each row of the query `rows`, whose JSON columns hold an `appointment` and its `reservations`,
 * with no event or notification. It needs an exclusive `lockCalendar`. A reservation that overlaps a
 * stored one is inserted as overbooked. Returns the ids of the appointments for which
 * `rows` did not already say so.
 */
export async function insertAppointments(
  { db, now }: CommandContext,
  rows: Prisma.Sql,
  channel: string,
): Promise<string[]> {
  const overbooked = await db.$queryRaw<{ id: string }[]>`
    WITH appointment AS (
      SELECT source.reservations, a.*
      FROM (${rows}) source, json_populate_record(NULL::"Appointment", source.appointment) a),
    booked AS (
      INSERT INTO "Appointment" (id, reference, "personId", "serviceId", "providerId", "roomId",
        "startsAt", "endsAt", "priceMinor", "staffNotes", channel, "createdAt")
      SELECT id, reference, "personId", "serviceId", "providerId", "roomId",
        "startsAt", "endsAt", "priceMinor", "staffNotes", ${channel}, ${new Date(now)}
      FROM appointment),
    reservation AS (
      SELECT appointment.id, r."resourceId", r."startsAt", r."endsAt", r.overbooked IS TRUE AS "wasOverbooked",
        r.overbooked IS TRUE OR ${HAS_OVERLAP_SQL} AS overbooked
      FROM appointment, json_populate_recordset(NULL::"Reservation", appointment.reservations) r),
    reserved AS (
      INSERT INTO "Reservation" ("appointmentId", "resourceId", "startsAt", "endsAt", overbooked)
      SELECT id, "resourceId", "startsAt", "endsAt", overbooked FROM reservation)
    SELECT id FROM reservation GROUP BY id HAVING bool_or(overbooked) AND NOT bool_or("wasOverbooked")`;
  return overbooked.map(({ id }) => id);
}

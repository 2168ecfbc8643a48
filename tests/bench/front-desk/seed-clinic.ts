import type { Database } from "@/lib/platform/db/client";
import { runSql } from "@/tests/support/database";
import { buildOpenChargesSql } from "../build-open-charges-sql";
import { seedBenchBusiness } from "../seed-bench-business";

const FIRST_NAMES =
  `Ana Ben Carla Dev Elena Femi Grace Hugo Iris Jonah Kira Luis Maya Noor Omar Priya
  Quinn Rosa Sam Tara`.split(/\s+/);
const SYLLABLES =
  "ba ker son mar tin lo ven dor ash ley wil ro chen ko ri ham ton pa tel gar".split(" ");

const toSqlArray = (words: string[]) => `(ARRAY['${words.join("','")}'])`;

/** Six providers, each with twelve of their sixteen half hours booked on every weekday. */
export const APPOINTMENTS_PER_DAY = 72;

/** Appointments extend this far ahead at every size. A larger size adds only history. */
const WEEKS_AHEAD = 8;

/** Person `n` and account `n` share these. */
export const getContactDetails = (n: number) => ({
  email: `person${n}@example.com`,
  phone: `+1617${2_000_000 + n}`,
  accountNumber: String(10_000_000 + n),
});

/**
 * Inserts the sample business with six providers and six rooms, and `size` each of people, accounts
 * (with one charge each) and appointments. A date has the same appointments at every size.
 */
export async function seedClinic({ url, db }: { url: string; db: Database }, size: number) {
  await seedBenchBusiness(db);
  const { weeklyHours } = await db.provider.findFirstOrThrow();
  const services = { connect: await db.service.findMany({ select: { id: true } }) };
  for (const name of ["Dr. Haddad", "Dr. Novak", "Dr. Silva"]) {
    await db.provider.create({ data: { name, title: "Dentist", weeklyHours, services } });
  }
  await db.room.createMany({
    data: [0, 1, 2, 3, 4, 5].map((n) => ({ id: `room-${n}`, name: `Room ${n + 1}` })),
  });

  const people = `generate_series(0, ${size - 1}) n, LATERAL (SELECT
    lpad(n::text, 7, '0') AS key, ${toSqlArray(FIRST_NAMES)}[1 + n % 20] AS first_name,
    initcap(${toSqlArray(SYLLABLES)}[1 + n / 20 % 20] || ${toSqlArray(SYLLABLES)}[1 + (n + n / 400) % 20]
      || ${toSqlArray(["", ...SYLLABLES])}[1 + n / 8000 % 21]) AS last_name,
    'person' || n || '@example.com' AS email, '+1617' || 2000000 + n AS phone,
    (10000000 + n)::text AS number, 5000 + n % 97 * 1000 AS owed,
    to_char(now() - n % 365 * interval '1 day', 'YYYY-MM-DD') AS due) person`;

  await insertWithoutIndexes(
    url,
    `INSERT INTO "Account" (id, number, last4, "firstName", "lastName", email, phone, zip,
      "balanceMinor", "claimCode", "holderId")
    SELECT 'account-' || key, number, right(number, 4), first_name, last_name, email, phone,
      lpad((n % 99999)::text, 5, '0'), owed, 'CLAIM' || key, 'person-' || key FROM ${people};

    ${buildOpenChargesSql(`SELECT 'account-' || key AS account_id, owed AS amount, due FROM ${people}`)};

    INSERT INTO "Person" (id, name, email, phone, "accountId")
    SELECT 'person-' || key, first_name || ' ' || last_name, email, phone, 'account-' || key FROM ${people};

    INSERT INTO "Appointment" (id, reference, status, "personId", "serviceId", "providerId", "roomId",
      "startsAt", "endsAt", "priceMinor", channel, "createdAt", "remindedAt")
    SELECT 'appointment-' || key, 'APT-0' || key,
      CASE WHEN at > now() THEN 'booked' WHEN n % 13 = 0 THEN 'no_show' ELSE 'done' END::"AppointmentStatus",
      'person-' || key, service.id, providers[1 + n % 6], 'room-' || n % 6,
      at AT TIME ZONE 'UTC', (at + interval '30 minutes') AT TIME ZONE 'UTC', service."priceMinor",
      (ARRAY['web', 'phone', 'staff'])[1 + n / 7 % 3], booked_at, booked_at
    FROM (SELECT * FROM "Service" WHERE name = 'Check-up') service,
      (SELECT array_agg(id ORDER BY name) AS providers FROM "Provider") everyone,
      generate_series(0, ${size - 1}) n,
      LATERAL (SELECT lpad(n::text, 7, '0') AS key, n / ${APPOINTMENTS_PER_DAY} AS day, n / 6 % 12 AS turn) counted,
      LATERAL (SELECT (date_trunc('week', now() AT TIME ZONE 'America/New_York')
        + ((${WEEKS_AHEAD} - day / 5) * 7 + 4 - day % 5) * interval '1 day' + interval '9 hours'
        + (turn + turn / 3 + n % 6) % 16 * interval '30 minutes') AT TIME ZONE 'America/New_York' AS at) timed,
      LATERAL (SELECT least(now(), at - interval '9 days') AT TIME ZONE 'UTC' AS booked_at) booked;

    INSERT INTO "Reservation" ("appointmentId", "resourceId", "startsAt", "endsAt")
    SELECT id, unnest(ARRAY["personId", "providerId", "roomId"]), "startsAt", "endsAt" FROM "Appointment"`,
  );
  await db.service.update({
    where: { name: "Check-up" },
    data: { rooms: { connect: await db.room.findMany({ select: { id: true } }) } },
  });
  // As autovacuum would have, long before a real clinic grew to this size.
  await runSql(url, "VACUUM ANALYZE");
}

/**
 * Drops indexes, runs `inserts` with triggers disabled, and rebuilds the indexes, which is faster.
 */
async function insertWithoutIndexes(url: string, inserts: string) {
  const indexes = await runSql(
    url,
    `SELECT indexname, indexdef FROM pg_indexes
     WHERE tablename IN ('Account', 'LedgerEntry', 'Charge', 'Person', 'Appointment', 'Reservation',
         'AllocationCache', 'CachedAmountDue')
       AND indexname NOT IN (SELECT conname FROM pg_constraint)`,
  );
  await runSql(
    url,
    [
      "SET session_replication_role = replica; SET maintenance_work_mem = '256MB'",
      // Rebuilding it takes minutes and no read uses it. Do not time writes on this data.
      `ALTER TABLE "Reservation" DROP CONSTRAINT "Reservation_no_overlap"`,
      ...indexes.map(({ indexname }) => `DROP INDEX "${indexname}"`),
      inserts,
      ...indexes.map(({ indexdef }) => indexdef),
    ].join(";\n"),
  );
}

import type { Database } from "@/lib/platform/db/client";
import { runSql } from "@/tests/support/database";
import { seedClinic } from "../front-desk/seed-clinic";
import { seedJournal } from "../queue/seed-journal";

/** The number of open customer requests is the same at every size. */
const OPEN_REQUESTS = 100;

const CONSTRAINT = "Reservation_no_overlap";

/** A clinic with `size` rows in each table that grows, scattered over its accounts by a fixed seed. */
export async function seedBusiness(
  database: { url: string; db: Database },
  size: number,
  staffId: string,
) {
  const { url } = database;
  const [{ definition }] = await runSql(
    url,
    `SELECT pg_get_constraintdef(oid) AS definition FROM pg_constraint WHERE conname = '${CONSTRAINT}'`,
  );
  await seedClinic(database, size);
  const fromClause = `FROM (
    SELECT n, lpad(n::text, 7, '0') AS key, now() - interval '1 year' * (1 - n::float / ${size}) AS at,
      'account-' || lpad(floor(random() * ${size})::text, 7, '0') AS account, '+1617' || 2000000 + n AS phone
    FROM generate_series(0, ${size - 1}) n) drawn`;
  const isClosed = `n < ${size - OPEN_REQUESTS}`;
  await runSql(
    url,
    `SET session_replication_role = replica; SELECT setseed(0.4242);
    -- Writes are timed here, so they have to pay for it.
    ALTER TABLE "Reservation" ADD CONSTRAINT "${CONSTRAINT}" ${definition};

    INSERT INTO "CustomerRequest" (id, reference, kind, "accountId", name, phone, details, channel, actor, "createdAt", "closedAt")
    SELECT 'request-' || key, 'REQ-0' || key, 'callback', account, 'Caller ' || n, phone, 'About a bill',
      'phone', 'call:' || key, at, CASE WHEN ${isClosed} THEN at END ${fromClause};

    INSERT INTO "Call" (id, channel, "startedAt", direction, number, "endedAt", status)
    SELECT 'phone:' || key, 'phone', at, 'inbound', phone, at, 'completed' ${fromClause};

    INSERT INTO "Verification" ("accountId", "sessionId", channel, at)
    SELECT account, 'phone:' || key, 'phone', at ${fromClause};

    INSERT INTO "SessionEvent" ("sessionId", at, kind, name, text)
    SELECT 'phone:' || key, at, 'tool', 'verify_identity', 'completed' ${fromClause};

    INSERT INTO "PaymentPlan" (id, reference, "accountId", status, "totalMinor", terms, channel, evidence, "createdAt", "endedAt", "agreedOn")
    SELECT 'agreement-' || key, 'AGR-0' || key, account, 'ended', 5000, json_build_object(
      'creditor', 'Alder Street Dental', 'customer', 'Jordan Lee', 'last4', '4321', 'currency', 'USD', 'totalMinor', 5000, 'schedule',
      json_build_array(json_build_object('dueDate', at::date, 'amountMinor', 5000))), 'web', '{}', at, at, at::date ${fromClause};

    INSERT INTO "OutreachAttempt" ("accountId", at, channel, outcome, about, address)
    SELECT account, at, 'email', 'sent', 'overdue:' || at::date || ':3', 'person' || n || '@example.com' ${fromClause};

    INSERT INTO "DomainEvent" (id, at, actor, type, subject, payload)
    SELECT 'audit-' || key, at, 'user:${staffId}', 'appointment.booked', 'APT-0' || key, '{}' ${fromClause}`,
  );
  await seedJournal(
    url,
    { executions: size, openCases: 20, settledCases: size / 10 - 20 },
    staffId,
  );
}

import { refreshStaleAllocations } from "@/lib/features/billing";
import type { Database } from "@/lib/platform/db/client";
import { runSql } from "@/tests/support/database";
import { seedClinic } from "../front-desk/seed-clinic";
import { seedJournal } from "../queue/seed-journal";

const LOCAL_DATE_SQL = `to_char("startsAt" AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York', 'YYYY-MM-DD')`;

/** One in 100 accounts, which fills a page at the small size. */
const buildSampleSql = (remainder: number) =>
  `(SELECT id FROM "Account" WHERE id LIKE '%${String(remainder).padStart(2, "0")}')`;

/**
 * One payment and one event for each appointment, so a date has the same rows at every size, and an
 * approval for each appointment on `date`. Triggers are disabled, so balances omit the payments.
 */
function buildHistorySql(staffId: string, date: string): string {
  return `SET session_replication_role = replica;
    INSERT INTO "LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate",
      "recordedAt", "sourceKey", method, "recordedBy")
    SELECT 'payment-' || key, 'account-' || key, 'payment', -1000, 'Payment', ${LOCAL_DATE_SQL}, "endsAt",
      'bench:payment-' || key, (ARRAY['cash', 'check', 'terminal'])[1 + key::int % 3]::"PaymentMethod", 'user:${staffId}'
    FROM "Appointment", right(id, 7) key;

    INSERT INTO "DomainEvent" (id, at, actor, type, subject, payload)
    SELECT id, "createdAt" - interval '1 hour', 'user:${staffId}', 'appointment.booked', reference,
      jsonb_build_object('revision', 0, 'providerId', "providerId",
        'startsAt', to_char("startsAt", 'YYYY-MM-DD"T"HH24:MI:SS"Z"'))
    FROM "Appointment";

    INSERT INTO "Execution" (id, "approvalKey", "lockKey", "toolId", actor, "sessionId", channel, preview,
      state, outcome, "createdAt", "settledAt")
    SELECT 'approval-' || id, 'approval-' || id, 'bookings:' || "personId", 'book', 'call:' || id, 'phone:' || id,
      'phone', '{"service": "Check-up"}', 'happened', '{"ok": true, "data": {}}', "startsAt", "startsAt"
    FROM "Appointment" WHERE ${LOCAL_DATE_SQL} = '${date}'`;
}

/** Gives each filter of the accounts table its own sample, and the inbox its requests. */
function buildWorklistSql(): string {
  return `
    UPDATE "Account" SET email = NULL WHERE id IN ${buildSampleSql(1)};
    UPDATE "Charge" SET "insuranceMinor" = 2000 WHERE "accountId" IN ${buildSampleSql(2)};
    UPDATE "Charge" SET "dueDate" = current_date + 30 WHERE "accountId" IN ${buildSampleSql(3)};

    INSERT INTO "LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate", "recordedAt", "sourceKey")
    SELECT 'credit-' || id, id, 'credit', -200000, 'Credit', current_date - 400, current_date - 400, 'bench:credit-' || id
    FROM ${buildSampleSql(4)} sample;

    INSERT INTO "CustomerRequest" (id, reference, kind, "accountId", name, details, channel, actor, "createdAt")
    SELECT 'request-' || id, 'REQ-0' || right(id, 7), 'dispute', id, 'Caller ' || right(id, 7), 'This is wrong.',
      'phone', 'call:' || id, now() - right(id, 7)::int * interval '1 second'
    FROM ${buildSampleSql(5)} sample;
    INSERT INTO "Hold" (id, "accountId", kind, reason, "customerRequestId", "placedAt")
    SELECT id, "accountId", 'dispute', details, id, "createdAt" FROM "CustomerRequest";

    INSERT INTO "PaymentPlan" (id, reference, "accountId", "totalMinor", "chargeIds", "agreedOn", terms, channel, evidence, "createdAt")
    SELECT id, 'AGR-0' || right(id, 7), id, 4000, ARRAY[id], current_date - 400, '{}', 'web', '{}', current_date - 400
    FROM ${buildSampleSql(6)} sample;
    INSERT INTO "Installment" ("paymentPlanId", number, "dueDate", "amountMinor")
    SELECT id, 1, current_date + 30, "totalMinor" FROM "PaymentPlan"`;
}

/** Inserts `size` each of people, accounts, appointments, payments, events and executions. `date` must be in the future. */
export async function seedWorkspace(
  database: { url: string; db: Database },
  { size, staffId, date }: { size: number; staffId: string; date: string },
) {
  const { url, db } = database;
  await seedClinic(database, size);
  await runSql(url, buildHistorySql(staffId, date));
  await runSql(url, buildWorklistSql());
  await refreshStaleAllocations(db, Infinity);
  const openCases = Math.floor(size / 100);
  // It is last because it ends with VACUUM ANALYZE. Its executions all precede `date`.
  await seedJournal(url, { executions: size, openCases, settledCases: 2 * openCases }, staffId);
}

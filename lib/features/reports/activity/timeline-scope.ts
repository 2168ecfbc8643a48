import type { DbClient } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";

const { sql } = Prisma;

/** A person's timeline includes their guarantor's account. An account's includes all of its people. */
export type TimelineOwner = { personId: string } | { accountId: string };

/** The keys of every record that belongs on one timeline. */
export interface TimelineScope {
  personIds: string[];
  accountIds: string[];
  /** The ids and references that are the subjects of events and emails. */
  subjects: string[];
  emails: string[];
  executionIds: string[];
  callIds: string[];
}

/** Each step is an index lookup, so the cost depends on the owner's history and not on table sizes. */
export async function loadTimelineScope(
  db: DbClient,
  owner: TimelineOwner,
): Promise<TimelineScope> {
  const isPerson = "personId" in owner;
  const rootPeople = isPerson
    ? sql`SELECT id FROM "Person" WHERE id = ${owner.personId}`
    : sql`SELECT id FROM "Person" WHERE "accountId" = ${owner.accountId}
        UNION SELECT "holderId" FROM "Account" WHERE id = ${owner.accountId}`;
  const accounts = isPerson
    ? sql`SELECT "accountId" FROM person UNION SELECT held_account_id FROM merged
        UNION SELECT id FROM "Account" WHERE "holderId" = ${owner.personId}`
    : sql`SELECT ${owner.accountId}::text`;
  const [scope] = await db.$queryRaw<[TimelineScope]>`
    WITH RECURSIVE merged (id, held_account_id) AS (
      SELECT id, NULL::text FROM (${rootPeople}) root WHERE id IS NOT NULL
      UNION SELECT duplicate.* FROM merged, LATERAL (
        SELECT payload->>'duplicateId', payload->>'heldAccountId' FROM "DomainEvent"
        WHERE subject = merged.id AND type = 'person.merged' AND payload ? 'duplicateId' OFFSET 0) duplicate),
    person AS (SELECT * FROM "Person" WHERE id = ANY(ARRAY(SELECT id FROM merged))),
    account AS (SELECT id, email FROM "Account" WHERE id = ANY(ARRAY(${accounts}))),
    login AS (SELECT "userId" AS id FROM person WHERE "isSelf" AND "userId" IS NOT NULL),
    actor_key AS (SELECT 'user:' || id AS key FROM login UNION ALL SELECT 'bill_link:' || id FROM account),
    appointment AS (
      SELECT reference FROM "Appointment" a
      WHERE "personId" = ANY(ARRAY(SELECT id FROM person)) AND ${buildPublishedSql("a")}),
    lock_key AS (
      SELECT 'bookings:' || id AS key FROM merged
      UNION ALL SELECT unnest(ARRAY['account:' || id, 'payments:' || id]) FROM account),
    verified_call AS (
      SELECT "sessionId" AS id FROM "Verification"
      WHERE "accountId" = ANY(ARRAY(SELECT id FROM account)) AND channel IN ('phone', 'mcp')),
    execution AS (
      SELECT id, "sessionId" FROM "Execution" WHERE "lockKey" = ANY(ARRAY(SELECT key FROM lock_key))
      UNION SELECT id, "sessionId" FROM "Execution" WHERE "lockKey" LIKE 'bookings:%:%'
        AND outcome #>> '{data,appointment,reference}' = ANY(ARRAY(SELECT reference FROM appointment))
      -- These lock keys identify the approver and not a person or an account.
      UNION SELECT id, "sessionId" FROM "Execution"
        WHERE (actor = ANY(ARRAY(SELECT key FROM actor_key)) OR "sessionId" = ANY(ARRAY(SELECT id FROM verified_call)))
          AND "lockKey" !~ '^(bookings:|payments:|verification:|account:[^:]*$)'),
    call AS (
      SELECT id FROM "Call" WHERE id = ANY(ARRAY(
        SELECT id FROM verified_call UNION SELECT "sessionId" FROM execution))
      UNION SELECT id FROM "Call" WHERE number = ANY(ARRAY(
        SELECT phone FROM person
        UNION SELECT phone FROM "PersonPhone" WHERE "personId" = ANY(ARRAY(SELECT id FROM person)))))
    SELECT ARRAY(SELECT id FROM person) AS "personIds", ARRAY(SELECT id FROM account) AS "accountIds",
      ARRAY(SELECT id FROM execution) AS "executionIds", ARRAY(SELECT id FROM call) AS "callIds",
      array_remove(ARRAY(SELECT email FROM person UNION SELECT email FROM account), NULL) AS emails,
      ARRAY(
        SELECT id FROM merged UNION SELECT id FROM account UNION SELECT reference FROM appointment
        UNION SELECT id FROM "User" WHERE id = ANY(ARRAY(SELECT id FROM login)) AND role = 'customer'
        UNION SELECT reference FROM "PaymentPlan" WHERE "accountId" = ANY(ARRAY(SELECT id FROM account))
        UNION SELECT reference FROM "CustomerRequest" WHERE "accountId" = ANY(ARRAY(SELECT id FROM account))
        UNION SELECT reference FROM "CustomerRequest" WHERE ("accountId" IS NULL OR kind IN ('chat', 'urgent')) AND actor = ANY(ARRAY(
          SELECT key FROM actor_key UNION ALL SELECT 'call:' || substr(id, strpos(id, ':') + 1) FROM call))
        UNION SELECT reference FROM "Case" WHERE "executionId" = ANY(ARRAY(SELECT id FROM execution))
        UNION SELECT reference FROM "Case" WHERE "lockKey" = ANY(ARRAY(SELECT 'difference:' || id FROM account))
      ) AS subjects`;
  return scope;
}

import { STAFF_ROLES } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { StoredEvent } from "./describe-events";
import {
  buildKeysetSql,
  PAGE_QUERY_LIMIT,
  toEventPage,
  type EventCursor,
  type EventPage,
} from "./event-page";
import { loadTimelineScope, type TimelineOwner, type TimelineScope } from "./timeline-scope";

const { sql } = Prisma;

/** `query` selects the columns of a `StoredEvent` for one `key` of `keys`. */
interface TimelineSource {
  keys: string[];
  query: Prisma.Sql;
}

/** An entry from version 0.1.0 has no `recordedBy`, but its event has an actor. */
const LEDGER_COLUMNS_SQL = sql`
  '4' || e.id, e."recordedAt", coalesce(e."recordedBy", (
    SELECT min(actor) FROM "DomainEvent" WHERE subject = e."accountId" AND at = e."recordedAt"
      AND type LIKE 'ledger.%' HAVING count(DISTINCT actor) = 1)),
  'ledger.' || CASE WHEN e."correctsId" IS NULL THEN e.type::text ELSE 'correction' END, e."accountId",
  jsonb_build_object('amountMinor', e."amountMinor", 'description', e.description, 'method', e.method)`;

/**
 * Imports and earlier releases emit no event for some rows, so those are read from their tables.
 * The digit that prefixes each id sorts a cause before its effects when their times are equal.
 */
function listSources(scope: TimelineScope): TimelineSource[] {
  const { personIds, accountIds, subjects, emails, executionIds, callIds } = scope;
  return [
    {
      keys: callIds,
      query: sql`SELECT '1' || id, "startedAt", NULL, 'call.started', id,
        jsonb_build_object('channel', channel, 'direction', direction, 'address', number)
        FROM "Call" WHERE id = key`,
    },
    {
      keys: executionIds,
      query: sql`SELECT '2' || id, "createdAt",
        CASE WHEN channel = 'autopay' THEN 'system:duebook' ELSE actor END, 'approval.given', id,
        jsonb_build_object('toolId', "toolId", 'channel', channel, 'state', state)
        FROM "Execution" WHERE id = key`,
    },
    {
      keys: subjects,
      query: sql`SELECT '3' || id, "createdAt", actor, 'request.opened', reference, jsonb_build_object('kind', kind)
        FROM "CustomerRequest" WHERE reference = key
        UNION ALL SELECT '3' || id, "openedAt", 'system:duebook', 'case.opened', reference, jsonb_build_object('title', title)
        FROM "Case" WHERE reference = key`,
    },
    {
      keys: personIds,
      query: sql`SELECT '3' || id, "createdAt", NULL, 'appointment.added', reference,
        jsonb_build_object('providerId', "providerId", 'startsAt', to_char("startsAt", 'YYYY-MM-DD"T"HH24:MI:SS"Z"'))
        FROM "Appointment" a WHERE "personId" = key AND reference = ANY(${subjects}::text[]) AND NOT EXISTS (
          SELECT FROM "DomainEvent" WHERE subject = a.reference AND type = 'appointment.booked' OFFSET 0)`,
    },
    {
      keys: accountIds,
      query: sql`SELECT ${LEDGER_COLUMNS_SQL} FROM "LedgerEntry" e WHERE e."accountId" = key`,
    },
    {
      keys: personIds,
      // Charges on an earlier guarantor's account.
      query: sql`SELECT ${LEDGER_COLUMNS_SQL} FROM "Charge" c JOIN "LedgerEntry" e USING (id)
        WHERE c."personId" = key AND c."accountId" <> ALL(${accountIds}::text[])`,
    },
    {
      keys: subjects,
      // The omitted types duplicate a row above.
      query: sql`SELECT '5' || id, at, actor, type, subject, payload FROM "DomainEvent"
        WHERE subject = key AND type NOT LIKE 'ledger.%'
          AND type NOT IN ('request.opened', 'case.opened', 'appointment.charged', 'appointment.fee_posted')`,
    },
    {
      keys: subjects,
      // Alerts to staff have the same subjects as the customer's emails.
      query: sql`SELECT '6' || "jobId", at, 'system:duebook', CASE WHEN "isSent" THEN 'email.sent' ELSE 'email.failed' END,
        subject, jsonb_build_object('title', title, 'address', recipient)
        FROM "EmailDelivery" WHERE subject = key AND (recipient = ANY(${emails}::text[]) OR NOT EXISTS (
          SELECT FROM "User" WHERE email = recipient AND role::text = ANY(${STAFF_ROLES}::text[]) OFFSET 0))`,
    },
    {
      keys: accountIds,
      query: sql`SELECT '7' || lpad(o.id::text, 10, '0'), o.at, 'system:duebook', 'reminder.attempted', o."accountId",
        jsonb_build_object('channel', o.channel, 'description', o.about, 'address', o.address,
          'outcome', coalesce((SELECT outcome FROM "OutreachAttempt" WHERE "followsId" = o.id), o.outcome))
        FROM "OutreachAttempt" o WHERE o."accountId" = key AND o."followsId" IS NULL AND o.outcome <> 'skipped'`,
    },
  ];
}

/** One page of everything that happened to `owner`, newest first. For staff: it checks no ownership. */
export async function listTimeline(
  context: AppContext<unknown>,
  owner: TimelineOwner,
  cursor?: EventCursor,
): Promise<EventPage> {
  const sources = listSources(await loadTimelineScope(context.db, owner)).map(
    ({ keys, query }) => sql`
      SELECT page.* FROM unnest(${keys}::text[]) key, LATERAL (${buildKeysetSql(query, cursor, PAGE_QUERY_LIMIT)}) page`,
  );
  const query = buildKeysetSql(Prisma.join(sources, " UNION ALL "), undefined, PAGE_QUERY_LIMIT);
  return toEventPage(context, await context.db.$queryRaw<StoredEvent[]>(query));
}

import type { DbClient } from "@/lib/platform/db/client";

export type RecordKind =
  | "person"
  | "account"
  | "appointment"
  | "plan"
  | "request"
  | "case"
  | "login"
  | "provider"
  | "service"
  | "room"
  | "import"
  | "message"
  | "approval"
  | "call";

export interface NamedRecord {
  kind: RecordKind;
  /** The id in the URL of its page: a plan's is its account's. Null if that page no longer exists. */
  pageId: string | null;
  name: string;
}

/** Looks up `keys`, which are ids and references of any table, in one statement. */
export async function resolveRecords(
  db: DbClient,
  keys: string[],
): Promise<Map<string, NamedRecord>> {
  const rows = await db.$queryRaw<(NamedRecord & { key: string })[]>`
    SELECT key, found.* FROM unnest(${[...new Set(keys)]}::text[]) key, LATERAL (
      SELECT 'appointment' AS kind, reference AS "pageId",
        (SELECT name FROM "Service" WHERE id = "serviceId") || ' for '
          || (SELECT name FROM "Person" WHERE id = "personId") || ', ' || reference AS name
        FROM "Appointment" WHERE reference = key
      UNION ALL SELECT 'account', id, trim("firstName" || ' ' || "lastName") || ', account ' || number
        FROM "Account" WHERE id = key
      UNION ALL SELECT 'login', NULL, coalesce(name, email) FROM "User" WHERE id = key
      UNION ALL SELECT 'person', id, name FROM "Person" WHERE id = key
      UNION ALL SELECT 'provider', id, name FROM "Provider" WHERE id = key
      UNION ALL SELECT 'plan', "accountId",
        (SELECT trim("firstName" || ' ' || "lastName") FROM "Account" WHERE id = "accountId") || ', plan ' || reference
        FROM "PaymentPlan" WHERE reference = key
      UNION ALL SELECT 'request', id, name || ', request ' || reference FROM "CustomerRequest" WHERE reference = key
      UNION ALL SELECT 'case', id, "customerName" || ', case ' || reference FROM "Case" WHERE reference = key
      UNION ALL SELECT 'message', id, 'Email to ' || coalesce(name, address, 'an unknown address') FROM "FailedMessage" WHERE id = key
      UNION ALL SELECT 'service', id, name FROM "Service" WHERE id = key
      UNION ALL SELECT 'room', id, name FROM "Room" WHERE id = key
      UNION ALL SELECT 'import', id, "fileName" FROM "Import" WHERE id = key
      UNION ALL SELECT 'person', (SELECT id FROM "Person" WHERE id = subject), payload->>'name'
        FROM "DomainEvent" WHERE type = 'person.merged' AND payload->>'duplicateId' = key
      LIMIT 1) found`;
  return new Map(rows.map(({ key, ...record }) => [key, record]));
}

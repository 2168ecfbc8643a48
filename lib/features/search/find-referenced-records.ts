import { APPOINTMENT_REFERENCE_PREFIX } from "@/lib/features/booking";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { normalizeReference } from "@/lib/shared/text/reference";

export interface ReferencedRecord {
  kind: "appointment" | "case" | "request" | "plan" | "payment";
  /** The account's id for a plan or a payment, and otherwise the record's. */
  id: string;
  reference: string;
  /** The customer's name. A case may have none. */
  name: string | null;
  /** The start of an appointment, and otherwise the time of creation. */
  at: Date;
}

/**
 * Finds records by a whole reference, in any case and with or without its prefix, and payments by
 * their id or their Stripe payment intent's. Every branch is an equality on an index.
 */
export function findReferencedRecords(
  { db }: AppContext<UserActor>,
  term: string,
): Promise<ReferencedRecord[]> {
  return db.$queryRaw<ReferencedRecord[]>`
    SELECT 'appointment' AS kind, a.id, a.reference, p.name, a."startsAt" AS at
    FROM "Appointment" a JOIN "Person" p ON p.id = a."personId"
    WHERE a.reference = ${normalizeReference(APPOINTMENT_REFERENCE_PREFIX, term)} AND ${buildPublishedSql("a")}
    UNION ALL
    SELECT 'case', id, reference, "customerName", "openedAt" FROM "Case"
    WHERE reference = ${normalizeReference("CHK", term)}
    UNION ALL
    SELECT 'request', id, reference, name, "createdAt" FROM "CustomerRequest"
    WHERE reference = ${normalizeReference("REQ", term)}
    UNION ALL
    SELECT kind, a.id, reference, trim(a."firstName" || ' ' || a."lastName"), found."createdAt" FROM (
      SELECT 'plan' AS kind, "accountId", reference, "createdAt" FROM "PaymentPlan"
      WHERE reference = ${normalizeReference("AGR", term)}
      UNION ALL
      (SELECT 'payment', "accountId", ${term}::text, "createdAt" FROM "Payment"
        WHERE id = ${term} OR "intentId" = ${term} ORDER BY "createdAt" LIMIT 1)) found
    JOIN "Account" a ON a.id = found."accountId" WHERE ${buildPublishedSql("a")}`;
}

import { allocateLedger } from "@/lib/features/billing/state/allocate-ledger";
import { createRecordBuilder } from "../features/billing/state/record-builder";

const PLACEHOLDER_MINOR = 987_654_321;

/**
 * Statements that give each row of the query `source` (`account_id`, `amount`, `due`) one unpaid
 * charge, with its cache and the running totals. Triggers must be disabled, and the balance set.
 */
export function buildOpenChargesSql(source: string): string {
  const builder = createRecordBuilder("%3$s");
  builder.post("charge", PLACEHOLDER_MINOR, {
    id: "%1$s",
    description: "Treatment",
    dueDate: "%3$s",
  });
  const [summary, charges] = Object.values(allocateLedger(builder.records)).map((value) => {
    const template = JSON.stringify(value).replaceAll(String(PLACEHOLDER_MINOR), () => "%2$s");
    return `format('${template}', account_id, amount, due)`;
  });
  const fromClause = `FROM (${source}) source`;
  return `
    INSERT INTO "LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate",
      "recordedAt", "sourceKey")
    SELECT account_id, account_id, 'charge', amount, 'Treatment', due, due::timestamp,
      'bench:' || account_id ${fromClause};

    INSERT INTO "Charge" (id, "accountId", "dueDate") SELECT account_id, account_id, due ${fromClause};

    INSERT INTO "AllocationCache" ("accountId", summary, charges, "shareMinor", "oldestDueDate",
      "insurancePendingMinor", "disputedMinor", "creditMinor")
    SELECT account_id, ${summary}::jsonb, ${charges}::json, amount, due, 0, 0, 0 ${fromClause};

    INSERT INTO "CachedAmountDue" ("accountId", "dueDate", "nextDueDate", "cumulativeMinor")
    SELECT account_id, due, '9999-12-31', amount ${fromClause};

    INSERT INTO "ReceivablesDelta" ("dueDate", accounts, "totalMinor")
    SELECT due, count(*), sum(amount) ${fromClause} GROUP BY 1`;
}

import { runSql } from "@/tests/support/database";

export const VERIFICATION_ANSWERS = { account_last4: "4321", zip: "02139" };

/** The newest charges of every ledger are unpaid. */
export const UNPAID_CHARGE_COUNT = 4;
export const CHARGE_MINOR = 85_00;

/**
 * Inserts the accounts `${prefix}-1` to `${prefix}-${accountCount}`, whose caches are stale. Each has
 * an even `entryCount` over ten years: charges, and payments of which every other names its charge.
 */
export async function seedLedgers(
  url: string,
  prefix: string,
  accountCount: number,
  entryCount: number,
) {
  const chargeCount = (entryCount + UNPAID_CHARGE_COUNT) / 2;
  const accounts = `generate_series(1, ${accountCount}) a, concat('${prefix}-', a) account_id`;
  const charges = `${accounts}, generate_series(1, ${chargeCount}) n, concat(account_id, '-', lpad(n::text, 6, '0')) charge_id,
    LATERAL (SELECT current_date - 1 - 3650 * (${chargeCount} - n) / ${chargeCount} AS day) dated`;
  const columns = `id, "accountId", type, "amountMinor", description, "effectiveDate", "recordedAt", "sourceKey"`;
  await runSql(
    url,
    `INSERT INTO "Account" (id, number, last4, zip, "firstName", "lastName", email, "claimCode")
    SELECT account_id, account_id, '${VERIFICATION_ANSWERS.account_last4}', '${VERIFICATION_ANSWERS.zip}',
      'Jordan', 'Lee', account_id || '@example.com', account_id FROM ${accounts};

    INSERT INTO "LedgerEntry" (${columns})
    SELECT charge_id, account_id, 'charge', ${CHARGE_MINOR}, 'Treatment', day, day, charge_id FROM ${charges};

    INSERT INTO "Charge" (id, "accountId", "dueDate") SELECT charge_id, account_id, day + 30 FROM ${charges};

    INSERT INTO "LedgerEntry" (${columns}, "chargeIds")
    SELECT charge_id || '-paid', account_id, 'payment', -${CHARGE_MINOR}, 'Payment', day, day, charge_id || '-paid',
      CASE WHEN n % 2 = 0 THEN ARRAY[charge_id] ELSE '{}' END
    FROM ${charges} WHERE n <= ${chargeCount - UNPAID_CHARGE_COUNT};
    ANALYZE`,
  );
}

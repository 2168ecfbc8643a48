import { runSql } from "@/tests/support/database";
import { buildOpenChargesSql } from "../build-open-charges-sql";

const ACCOUNTS_PER_ZIP = 500;

export interface SeededAccount {
  id: string;
  account_last4: string;
  zip: string;
}

export const LAST_NAME = "Lee";

/**
 * Inserts `count` accounts, and returns a function that allocates each at most once, spread over
 * the table. Each owes one charge.
 */
export async function seedAccounts(url: string, count: number): Promise<() => SeededAccount> {
  await runSql(
    url,
    `SET session_replication_role = replica;
    INSERT INTO "Account" (id, number, last4, zip, "firstName", "lastName", email, phone, "claimCode", "balanceMinor")
    SELECT 'account-' || serial, serial || last4, last4, 10000 + n / ${ACCOUNTS_PER_ZIP}, 'Jordan', '${LAST_NAME}',
      serial || '@example.com', '+1617' || serial, serial, 124050
    FROM generate_series(0, ${count - 1}) n, lpad(n::text, 7, '0') serial, lpad((1000 + n % ${ACCOUNTS_PER_ZIP})::text, 4) last4;
    ${buildOpenChargesSql(`SELECT id AS account_id, "balanceMinor" AS amount, (current_date - 45)::text AS due FROM "Account"`)};
    ANALYZE`,
  );
  let allocatedCount = 0;
  return () => {
    if (allocatedCount === count) throw new Error("Every account has a plan.");
    // A prime stride visits each account once.
    const n = (allocatedCount++ * 7919) % count;
    return {
      id: `account-${String(n).padStart(7, "0")}`,
      account_last4: String(1000 + (n % ACCOUNTS_PER_ZIP)),
      zip: String(10000 + Math.floor(n / ACCOUNTS_PER_ZIP)),
    };
  };
}

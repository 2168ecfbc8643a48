import { refreshStaleAllocations } from "@/lib/features/billing";
import { connectDatabase } from "@/lib/platform/db/client";
import { runSql } from "@/tests/support/database";

export const DUE_AT = Date.parse("2027-03-01T15:00:00Z");
export const INSTALLMENT_MINOR = 100_00;

const DUE_DATE = "2027-03-01";
const schedule = [DUE_DATE, "2027-04-01"].map((dueDate) => ({
  dueDate,
  amountMinor: INSTALLMENT_MINOR,
}));
const notice = { ...schedule[0], chargeOn: DUE_DATE };

/** Inserts `count` autopay accounts, each with a notified installment that is due at `DUE_AT`. */
export async function seedDueInstallments(url: string, count: number, paymentMethodId: string) {
  const fromClause = `FROM generate_series(1, ${count}) n, concat('account-', n) account`;
  const dueAt = `'${new Date(DUE_AT).toISOString()}'::timestamp`;
  const total = 2 * INSTALLMENT_MINOR;
  await runSql(
    url,
    `INSERT INTO "Account" (id, number, last4, "firstName", "lastName", zip, "claimCode")
      SELECT account, n, right(n::text, 4), 'Customer', n, '02139', n ${fromClause};
    INSERT INTO "LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate", "recordedAt", "sourceKey")
      SELECT account, account, 'charge', ${total}, 'Visit', '2027-01-05', '2027-01-05', account ${fromClause};
    INSERT INTO "Charge" (id, "accountId", "dueDate") SELECT account, account, '2027-02-04' ${fromClause};
    INSERT INTO "PaymentPlan" (id, reference, "accountId", "totalMinor", terms, channel, evidence, "createdAt", "agreedOn", "chargeIds")
      SELECT account, account, account, ${total}, '${JSON.stringify({ creditor: "Clinic", customer: "Customer", last4: "0000", currency: "USD", totalMinor: total, schedule })}', 'web', '{}', '2027-02-01', '2027-02-01', ARRAY[account] ${fromClause};
    INSERT INTO "Installment" ("paymentPlanId", number, "dueDate", "amountMinor")
      SELECT account, number, due, ${INSTALLMENT_MINOR} ${fromClause},
        unnest('{${schedule.map(({ dueDate }) => dueDate).join()}}'::text[]) WITH ORDINALITY AS schedule (due, number);
    INSERT INTO "Autopay" ("accountId", "paymentPlanId", state, consent, "customerId", "paymentMethodId", card, notice, "nextRunAt")
      SELECT account, account, 'on', json_build_object('userId', account, 'email', n || '@example.com',
          'agreementId', account, 'words', 'I authorize it.', 'at', 0, 'delayDays', 0),
        'cus_1', '${paymentMethodId}', 'Visa ending 4242', '${JSON.stringify(notice)}', ${dueAt} ${fromClause};
    INSERT INTO "Job" (id, type, subject, payload, "runAt")
      SELECT account, 'autopay_run', account, json_build_object('accountId', account, 'dueAt', ${DUE_AT}), ${dueAt} ${fromClause};
    ANALYZE`,
  );
  const db = connectDatabase(url, 1);
  await refreshStaleAllocations(db, Infinity).finally(() => db.$disconnect());
}

import { runSql } from "@/tests/support/database";

export interface JournalSize {
  executions: number;
  openCases: number;
  settledCases: number;
}

/** One lock key whose history grows with the journal: it has about 1 in 1,000 executions. */
export const HOT_LOCK_KEYS = { lockKey: "regular", approvalKey: "approval-1000" };

/**
 * Inserts a year of executions. Open and settled cases are evenly distributed among them, and a
 * third are assigned to `staffId`.
 */
export async function seedJournal(url: string, size: JournalSize, staffId: string) {
  const cases = size.openCases + size.settledCases;
  const stride = Math.floor(size.executions / cases);
  await runSql(
    url,
    `INSERT INTO "Execution" (id, "approvalKey", "lockKey", "toolId", actor, "sessionId", channel,
      preview, state, outcome, "createdAt", "deadlineAt", dispatch)
    SELECT 'execution-' || n, 'approval-' || n,
      CASE WHEN n % 1000 = 0 AND NOT has_case THEN '${HOT_LOCK_KEYS.lockKey}' ELSE 'lock-' || n / ${stride} END,
      'reserve_loan_car', 'user:' || n / ${stride}, 'session-' || n, 'web',
      '{"date": "2030-03-04", "car": "Hatchback"}',
      CASE WHEN is_open THEN 'unknown' ELSE 'happened' END::"ExecutionState",
      CASE WHEN NOT is_open THEN '{"ok": true, "data": {"number": 1}}'::json END, at, at,
      '{"transport": "http", "timeLimitMs": 3000, "canLookUp": false, "title": "Reserve a loan car",
        "redacted": {"method": "POST"}, "customer": {"name": "Customer", "email": null}}'
    FROM generate_series(0, ${size.executions - 1}) n,
    LATERAL (SELECT n % ${stride} = 1 AND n / ${stride} < ${cases} AS has_case) spread,
    LATERAL (SELECT
      has_case AND n / ${stride} % ${cases / size.openCases} = 0 AS is_open,
      now() - interval '1 year' * (1 - n::float / ${size.executions}) AS at) derived;

    INSERT INTO "Case" (id, reference, "executionId", "lockKey", actor, title, "customerName",
      "customerEmail", cause, state, urgency, "assigneeId", "openedAt", "settledAt")
    SELECT 'case-' || n, 'CHK-' || upper(left(md5(n::text), 8)) || n, e.id, "lockKey", actor,
      'Reserve a loan car', 'Customer ' || n, 'customer' || n || '@example.com', 'No answer came.',
      CASE WHEN state = 'unknown' THEN 'open' ELSE 'happened' END::"CaseState",
      (enum_range(NULL::"Urgency"))[1 + n / 3 % 3], CASE WHEN n / 9 % 3 = 0 THEN '${staffId}' END,
      "createdAt", CASE WHEN state <> 'unknown' THEN "createdAt" END
    FROM generate_series(0, ${cases - 1}) n JOIN "Execution" e ON e.id = 'execution-' || n * ${stride} + 1;

    INSERT INTO "CaseEvent" ("caseId", at, kind, code, text)
    SELECT id, "openedAt", 'checked', 'lookup_failed', 'The request timed out.' FROM "Case", generate_series(1, 5)`,
  );
  // As autovacuum would have, long before a real journal grew to this size.
  await runSql(url, "VACUUM ANALYZE");
}

ALTER TABLE "ImportedAccount" ADD COLUMN "baseline" JSON, ADD COLUMN "fileBalancesMinor" INTEGER[];
ALTER TABLE "ImportReview" ADD COLUMN "changeMinor" INTEGER, ADD COLUMN "charges" JSONB;

-- Files were not kept, so their balances are reconstructed from the ledger. A file that posted an
-- entry had the balance on that entry's date, counting what had been recorded by then.
CREATE TEMP TABLE posted_balance AS
SELECT e."accountId", e."effectiveDate" AS "asOf", e."recordedAt", (
    SELECT sum("amountMinor")::int FROM "LedgerEntry"
    WHERE "accountId" = e."accountId" AND "effectiveDate" <= e."effectiveDate" AND "recordedAt" <= e."recordedAt"
  ) AS "fileMinor"
FROM "LedgerEntry" e WHERE starts_with(e."sourceKey", 'import:');

WITH posted AS (
  SELECT "accountId", array_agg(DISTINCT "fileMinor") AS balances,
    (array_agg("fileMinor" ORDER BY "recordedAt" DESC))[1] AS "fileMinor"
  FROM posted_balance GROUP BY "accountId"
), latest AS (
  SELECT history."accountId", i."asOf", posted.balances, posted."fileMinor" AS "postedMinor",
    coalesce(r."decidedBy" IS NULL AND r."fileMinor" IS NOT NULL AND r."withheldMinor" <> 0, false) AS "isPending",
    coalesce(CASE WHEN r."importId" = i.id THEN r."fileMinor" END, coalesce(history."declinedMinor", 0) + (
      SELECT coalesce(sum("amountMinor"), 0)::int FROM "LedgerEntry"
      WHERE "accountId" = history."accountId" AND "effectiveDate" <= i."asOf" AND "recordedAt" <= i."finishedAt"
    )) AS "fileMinor"
  FROM "ImportedAccount" history JOIN "Import" i ON i.id = history."importId"
  LEFT JOIN posted USING ("accountId") LEFT JOIN "ImportReview" r USING ("accountId")
), accepted AS (
  SELECT *, CASE WHEN "isPending" THEN "postedMinor" ELSE "fileMinor" END AS "baselineMinor" FROM latest
)
UPDATE "ImportedAccount" history
SET "fileBalancesMinor" = array_remove(a.balances, a."fileMinor") || a."fileMinor",
  baseline = CASE WHEN a."baselineMinor" IS NOT NULL THEN json_build_object('asOf', a."asOf", 'items', json_build_array(
    json_build_object('reference', NULL, 'serviceDate', a."asOf", 'dueDate', NULL,
      'amountMinor', a."baselineMinor", 'insuranceMinor', 0, 'chargeIds', '[]'::json))) END
FROM accepted a WHERE a."accountId" = history."accountId" AND a."asOf" IS NOT NULL;

UPDATE "ImportedAccount" SET "fileBalancesMinor" = '{}' WHERE "fileBalancesMinor" IS NULL;
DROP TABLE posted_balance;

UPDATE "ImportReview" r
SET "changeMinor" = (
    SELECT r."fileMinor" - (baseline #>> '{items,0,amountMinor}')::int FROM "ImportedAccount" WHERE "accountId" = r."accountId"),
  charges = jsonb_build_array(jsonb_build_object('reference', NULL, 'description', 'Balance brought forward',
    'serviceDate', i."asOf", 'dueDate', r."dueDate", 'amountMinor', r."fileMinor", 'insuranceMinor', 0, 'patientName', NULL))
FROM "Import" i
WHERE i.id = r."importId" AND r."decidedBy" IS NULL AND r."fileMinor" IS NOT NULL AND r."withheldMinor" <> 0;

ALTER TABLE "ImportReview" DROP COLUMN "dueDate";

-- Stored reports get the `raised` list. They are edited as text, because jsonb rejects an escaped NUL.
UPDATE "Import" SET report = regexp_replace(
  regexp_replace(report::text, '"effects":\s*\{(?=\s*")', '"effects":{"raised":0,'),
  '"lists":\s*\{(?=\s*")', '"lists":{"raised":[],')::json
WHERE report IS NOT NULL;

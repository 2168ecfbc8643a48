CREATE TYPE "PaymentMethod" AS ENUM ('cash', 'check', 'terminal', 'online', 'other');

CREATE TYPE "ReceivableCategory" AS ENUM ('billed', 'plan', 'disputed', 'insurance');

ALTER TABLE "Account" ADD COLUMN     "isCacheStale" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "LedgerEntry" ADD COLUMN     "chargeIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "method" "PaymentMethod",
ADD COLUMN     "paymentPlanId" TEXT,
ADD COLUMN     "recordedBy" TEXT,
ADD COLUMN     "shortfallDueDate" TEXT,
ADD COLUMN     "shortfallMinor" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "PaymentPlan" ADD COLUMN     "agreedOn" TEXT,
ADD COLUMN     "chargeIds" TEXT[] DEFAULT ARRAY[]::TEXT[],
ADD COLUMN     "creditedMinor" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "ReceivablesDelta" ADD COLUMN     "category" "ReceivableCategory" NOT NULL DEFAULT 'billed';

CREATE TABLE "Charge" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "dueDate" TEXT,
    "insuranceMinor" INTEGER NOT NULL DEFAULT 0,
    "personId" TEXT,
    "appointmentId" TEXT,

    CONSTRAINT "Charge_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "AllocationCache" (
    "accountId" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "charges" JSON NOT NULL,

    CONSTRAINT "AllocationCache_pkey" PRIMARY KEY ("accountId")
);

CREATE INDEX "Charge_accountId_idx" ON "Charge"("accountId");

CREATE INDEX "Charge_personId_idx" ON "Charge"("personId");

CREATE INDEX "Charge_appointmentId_idx" ON "Charge"("appointmentId");

ALTER TABLE "Charge" ADD CONSTRAINT "Charge_id_fkey" FOREIGN KEY ("id") REFERENCES "LedgerEntry"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Charge" ADD CONSTRAINT "Charge_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Charge" ADD CONSTRAINT "Charge_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Charge" ADD CONSTRAINT "Charge_appointmentId_fkey" FOREIGN KEY ("appointmentId") REFERENCES "Appointment"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "AllocationCache" ADD CONSTRAINT "AllocationCache_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Charge" ADD CONSTRAINT "Charge_insurance_is_not_negative" CHECK ("insuranceMinor" >= 0);

-- An insurer's denial is an entry with an amount of 0.
ALTER TABLE "LedgerEntry" DROP CONSTRAINT "LedgerEntry_sign_fits_type";
ALTER TABLE "LedgerEntry" ADD CONSTRAINT "LedgerEntry_sign_fits_type" CHECK (
    CASE WHEN "amountMinor" = 0 THEN "type" = 'insurance'
    ELSE ("amountMinor" > 0) = (("type" IN ('charge', 'fee', 'interest', 'refund')) = ("correctsId" IS NULL)) END
);

DROP INDEX "LedgerEntry_collected";
CREATE INDEX "LedgerEntry_collected" ON "LedgerEntry" ("effectiveDate")
    WHERE type IN ('payment', 'refund', 'insurance');

DROP FUNCTION insert_receivables_delta CASCADE;
DELETE FROM "ReceivablesDelta";

-- Existing records. No balance or plan changes, and nobody is reminded who was not before.

CREATE TEMPORARY TABLE zone ON COMMIT DROP AS
SELECT coalesce((SELECT name FROM "Settings", pg_timezone_names WHERE name = value->>'timeZone' LIMIT 1),
    'America/New_York') AS name;

-- The row estimates for these joins can be far too low, and a nested loop would then be quadratic.
SET LOCAL enable_nestloop = off;

-- For each entry, the entry that it voids or refunds, or else itself. A refund that staff recorded
-- belongs to the latest payment before it.
CREATE TEMPORARY TABLE origin ON COMMIT DROP AS
WITH entry AS (
    SELECT id, "accountId", type, "amountMinor", "recordedAt", "correctsId", CASE
        WHEN type <> 'refund' THEN NULL
        WHEN "sourceKey" LIKE 'processor:%' THEN min("recordedAt")
            FILTER (WHERE type = 'payment' AND "amountMinor" < 0 AND "sourceKey" LIKE 'processor:%')
            OVER (PARTITION BY "accountId", split_part("sourceKey", ':', 2))
        ELSE max("recordedAt") FILTER (WHERE type = 'payment' AND "amountMinor" < 0)
            OVER (PARTITION BY "accountId" ORDER BY "recordedAt") END AS "paidAt"
    FROM "LedgerEntry" WHERE "accountId" IN (SELECT "accountId" FROM "PaymentPlan"))
SELECT e.id, e."accountId", e.type, e."amountMinor", e."recordedAt",
    coalesce(original."paidAt", original."recordedAt") AS "originAt",
    original."paidAt" IS NOT NULL OR original."amountMinor" < 0 AS "isOriginCredit"
FROM entry e JOIN entry original ON original.id = coalesce(e."correctsId", e.id);
CREATE INDEX ON origin ("accountId");
ANALYZE origin;

ALTER TABLE "LedgerEntry" DISABLE TRIGGER "LedgerEntry_append_only";
UPDATE "LedgerEntry" e SET "paymentPlanId" = p.id
FROM origin o JOIN "PaymentPlan" p ON p."accountId" = o."accountId"
WHERE e.id = o.id AND o.type IN ('payment', 'refund')
    AND o."originAt" > p."createdAt" AND o."originAt" <= coalesce(p."endedAt", 'infinity');
-- A refund that names nothing could take back a plan's payment, so the others name the first charge.
UPDATE "LedgerEntry" e SET "chargeIds" = ARRAY[first_charge.id]
FROM (SELECT "accountId", min(id) AS id FROM origin WHERE type = 'charge' AND "amountMinor" > 0 GROUP BY 1) first_charge
WHERE e."accountId" = first_charge."accountId" AND e.type = 'refund' AND e."paymentPlanId" IS NULL;
UPDATE "LedgerEntry" SET method = 'online' WHERE "sourceKey" LIKE 'processor:%';
ALTER TABLE "LedgerEntry" ENABLE TRIGGER "LedgerEntry_append_only";

-- A plan never asked for more than the whole balance, so it covers every charge up to its end.
UPDATE "PaymentPlan" p SET
    "agreedOn" = to_char(p."createdAt" AT TIME ZONE 'UTC' AT TIME ZONE (SELECT name FROM zone), 'YYYY-MM-DD'),
    ("chargeIds", "creditedMinor") = (
        SELECT coalesce(array_agg(id) FILTER (WHERE "amountMinor" > 0 AND type <> 'payment'), '{}'),
            greatest(0, least(p."totalMinor", p."totalMinor" - coalesce(sum("amountMinor"), 0))
                - greatest(0, -sum("amountMinor") FILTER (WHERE "paymentPlanId" = p.id)))
        FROM "LedgerEntry" WHERE "accountId" = p."accountId" AND "recordedAt" <= coalesce(p."endedAt", 'infinity'));
ALTER TABLE "PaymentPlan" ALTER COLUMN "agreedOn" SET NOT NULL;

-- Each charge takes the date from which its account's reminders were counted, or none if there were none.
WITH latest_plan AS (
    SELECT DISTINCT ON ("accountId") id, "accountId", "totalMinor", status, "createdAt",
        to_char("endedAt" AT TIME ZONE 'UTC' AT TIME ZONE (SELECT name FROM zone), 'YYYY-MM-DD') AS "endedOn"
    FROM "PaymentPlan" ORDER BY "accountId", "endedAt" DESC NULLS FIRST),
reminded AS (
    SELECT a.id, CASE
        -- Nothing outside a live plan was reminded about.
        WHEN p.status = 'live' THEN (
            SELECT a."dueDate" FROM "LedgerEntry" WHERE "accountId" = a.id AND "paymentPlanId" = p.id
            HAVING a."balanceMinor" + greatest(0, -sum("amountMinor")) <= p."totalMinor")
        -- A completed plan settled the bill, unless a payment from before the plan was reversed.
        WHEN p.status = 'completed' AND coalesce(a."dueDate", '') <= p."endedOn" THEN (
            SELECT greatest(p."endedOn",
                to_char(max("recordedAt") AT TIME ZONE 'UTC' AT TIME ZONE (SELECT name FROM zone), 'YYYY-MM-DD'))
            FROM origin WHERE "accountId" = a.id AND "recordedAt" > p."createdAt"
                AND "originAt" <= p."createdAt" AND "isOriginCredit"
            HAVING sum("amountMinor") > 0)
        ELSE greatest(a."dueDate", p."endedOn") END AS "dueDate"
    FROM "Account" a LEFT JOIN latest_plan p ON p."accountId" = a.id),
-- The balance reached zero, and a charge after the due date then began a new bill.
superseded AS (
    SELECT DISTINCT r.id FROM reminded r JOIN (
        SELECT "accountId", type, "effectiveDate", sum("amountMinor") OVER (PARTITION BY "accountId"
            ORDER BY "recordedAt", id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "balanceBefore"
        FROM "LedgerEntry") e ON e."accountId" = r.id
    WHERE e.type = 'charge' AND e."balanceBefore" <= 0 AND e."effectiveDate" > r."dueDate")
INSERT INTO "Charge" (id, "accountId", "dueDate", "personId", "appointmentId")
SELECT e.id, e."accountId", CASE WHEN s.id IS NULL THEN r."dueDate" END, v."personId", v.id
FROM "LedgerEntry" e
JOIN reminded r ON r.id = e."accountId"
LEFT JOIN superseded s ON s.id = r.id
LEFT JOIN "Appointment" v ON e."sourceKey" = 'visit:' || v.id
WHERE e.type IN ('charge', 'fee', 'interest') AND e."correctsId" IS NULL;

-- The cache of each account's allocation.

UPDATE "Account" SET "isCacheStale" = true WHERE id IN (SELECT "accountId" FROM "LedgerEntry");
RESET enable_nestloop;
CREATE INDEX "Account_stale_cache" ON "Account" (id) WHERE "isCacheStale";

CREATE OR REPLACE FUNCTION keep_balance() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "Account" SET "balanceMinor" = "balanceMinor" + posted.total, "isCacheStale" = true
    FROM (SELECT "accountId", sum("amountMinor") AS total FROM inserted GROUP BY 1) posted
    WHERE id = posted."accountId";
    RETURN NULL;
END;
$$;

-- The update is unconditional: its row lock orders this change against a refresh of the cache.
CREATE FUNCTION mark_cache_stale() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME = 'Installment' THEN
        UPDATE "Account" SET "isCacheStale" = true
        WHERE id IN (SELECT p."accountId" FROM changed JOIN "PaymentPlan" p ON p.id = changed."paymentPlanId");
    ELSE
        UPDATE "Account" SET "isCacheStale" = true WHERE id IN (SELECT "accountId" FROM changed);
    END IF;
    RETURN NULL;
END;
$$;

-- A charge is inserted with its ledger entry, and installments with their plan.
CREATE TRIGGER "Charge_update_marks_cache" AFTER UPDATE ON "Charge"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_cache_stale();
CREATE TRIGGER "Installment_update_marks_cache" AFTER UPDATE ON "Installment"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_cache_stale();
CREATE TRIGGER "PaymentPlan_insert_marks_cache" AFTER INSERT ON "PaymentPlan"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_cache_stale();
CREATE TRIGGER "PaymentPlan_update_marks_cache" AFTER UPDATE ON "PaymentPlan"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_cache_stale();
CREATE TRIGGER "Hold_insert_marks_cache" AFTER INSERT ON "Hold"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_cache_stale();
CREATE TRIGGER "Hold_update_marks_cache" AFTER UPDATE ON "Hold"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION mark_cache_stale();

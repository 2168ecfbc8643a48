-- An index cannot span tables, so a filter needs a column of "Account" to be read in name order.
ALTER TABLE "Account"
    ADD COLUMN "hasInsurancePending" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "hasLivePlan" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "hasDisputedAmount" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "hasCredit" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "hasActiveHold" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "latestDueDate" TEXT;
DROP INDEX "Account_by_name";

UPDATE "Account" a SET
    "hasInsurancePending" = c."insurancePendingMinor" > 0,
    "hasLivePlan" = c."planMinor" IS NOT NULL,
    "hasDisputedAmount" = c."disputedMinor" > 0,
    "hasCredit" = c."creditMinor" > 0,
    "latestDueDate" = (SELECT max("dueDate") FROM "CachedAmountDue" WHERE "accountId" = a.id)
FROM "AllocationCache" c WHERE c."accountId" = a.id;
UPDATE "Account" SET "hasActiveHold" = true
WHERE id IN (SELECT "accountId" FROM "Hold" WHERE "liftedAt" IS NULL);

-- The condition on "latestDueDate" depends on the day, so it is a key column and not a predicate.
CREATE INDEX "Account_by_name" ON "Account" (lower("lastName"), lower("firstName"), id, "latestDueDate");
CREATE INDEX "Account_insurance_by_name" ON "Account" (lower("lastName"), lower("firstName"), id) WHERE "hasInsurancePending";
CREATE INDEX "Account_plan_by_name" ON "Account" (lower("lastName"), lower("firstName"), id) WHERE "hasLivePlan";
CREATE INDEX "Account_disputed_by_name" ON "Account" (lower("lastName"), lower("firstName"), id) WHERE "hasDisputedAmount";
CREATE INDEX "Account_credit_by_name" ON "Account" (lower("lastName"), lower("firstName"), id) WHERE "hasCredit";
CREATE INDEX "Account_hold_by_name" ON "Account" (lower("lastName"), lower("firstName"), id) WHERE "hasActiveHold";
CREATE INDEX "Account_without_email_by_name" ON "Account" (lower("lastName"), lower("firstName"), id) WHERE email IS NULL;
DROP INDEX "AllocationCache_disputed", "AllocationCache_credit";

-- The lock is a separate statement, so that the update's snapshot includes a concurrent writer's holds.
CREATE FUNCTION update_has_active_hold() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM "Account" WHERE id IN (SELECT "accountId" FROM changed) FOR NO KEY UPDATE;
    UPDATE "Account" a SET "hasActiveHold" = NOT "hasActiveHold"
    WHERE id IN (SELECT "accountId" FROM changed)
        AND "hasActiveHold" <> EXISTS (SELECT FROM "Hold" WHERE "accountId" = a.id AND "liftedAt" IS NULL);
    RETURN NULL;
END;
$$;
CREATE TRIGGER "Hold_insert_updates_account" AFTER INSERT ON "Hold"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION update_has_active_hold();
CREATE TRIGGER "Hold_update_updates_account" AFTER UPDATE ON "Hold"
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION update_has_active_hold();

-- The cache gains columns. The periodic job recalculates it, and the running totals with it.
UPDATE "Account" SET "isCacheStale" = true
WHERE NOT "isCacheStale" AND id IN (SELECT "accountId" FROM "AllocationCache");
DELETE FROM "ReceivablesDelta";
DELETE FROM "AllocationCache";

ALTER TABLE "AllocationCache"
    ADD COLUMN "shareMinor" INTEGER NOT NULL,
    ADD COLUMN "insurancePendingMinor" INTEGER NOT NULL,
    ADD COLUMN "disputedMinor" INTEGER NOT NULL,
    ADD COLUMN "creditMinor" INTEGER NOT NULL,
    ADD COLUMN "planMinor" INTEGER,
    ADD COLUMN "oldestDueDate" TEXT;

CREATE INDEX "AllocationCache_share" ON "AllocationCache" ("shareMinor", "accountId") WHERE "shareMinor" > 0;
CREATE INDEX "AllocationCache_insurance" ON "AllocationCache" ("insurancePendingMinor", "accountId") WHERE "insurancePendingMinor" > 0;
CREATE INDEX "AllocationCache_plan" ON "AllocationCache" ("planMinor", "accountId") WHERE "planMinor" IS NOT NULL;
CREATE INDEX "AllocationCache_oldest_due" ON "AllocationCache" ("oldestDueDate", "accountId") WHERE "oldestDueDate" IS NOT NULL;
CREATE INDEX "AllocationCache_disputed" ON "AllocationCache" ("accountId") WHERE "disputedMinor" > 0;
CREATE INDEX "AllocationCache_credit" ON "AllocationCache" ("accountId") WHERE "creditMinor" > 0;

CREATE TABLE "CachedAmountDue" (
    "accountId" TEXT NOT NULL,
    "dueDate" TEXT NOT NULL,
    "nextDueDate" TEXT NOT NULL,
    "cumulativeMinor" INTEGER NOT NULL,

    CONSTRAINT "CachedAmountDue_pkey" PRIMARY KEY ("accountId", "dueDate")
);
CREATE INDEX "CachedAmountDue_dueDate_idx" ON "CachedAmountDue"("dueDate");
CREATE INDEX "CachedAmountDue_cumulativeMinor_accountId_idx" ON "CachedAmountDue"("cumulativeMinor", "accountId");
ALTER TABLE "CachedAmountDue" ADD CONSTRAINT "CachedAmountDue_accountId_fkey" FOREIGN KEY ("accountId")
    REFERENCES "AllocationCache"("accountId") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "Account_by_name" ON "Account" (lower("lastName"), lower("firstName"), id);
CREATE INDEX "Account_without_email" ON "Account" (number) WHERE email IS NULL;
CREATE INDEX "Hold_active" ON "Hold" ("accountId") WHERE "liftedAt" IS NULL;

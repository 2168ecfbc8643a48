ALTER TABLE "Installment" ADD COLUMN "graceEndsOn" TEXT, ADD COLUMN "rescheduledFrom" TEXT;
CREATE UNIQUE INDEX "Installment_one_rescheduled" ON "Installment" ("paymentPlanId")
    WHERE "rescheduledFrom" IS NOT NULL;

ALTER TABLE "PaymentPlan" ADD COLUMN "finalPaidMinor" INTEGER NOT NULL DEFAULT 0;
UPDATE "PaymentPlan" p SET "finalPaidMinor" = least(p."totalMinor", p."creditedMinor" + (
    SELECT greatest(0, -sum("amountMinor")) FROM "LedgerEntry"
    WHERE "accountId" = p."accountId" AND "paymentPlanId" = p.id AND "recordedAt" <= p."endedAt"))
WHERE status <> 'live';

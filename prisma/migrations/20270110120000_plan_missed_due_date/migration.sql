ALTER TABLE "PaymentPlan" ADD COLUMN "missedDueDate" TEXT;

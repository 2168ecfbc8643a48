ALTER TABLE "Charge" ADD COLUMN "minShortfallDueDate" TEXT;

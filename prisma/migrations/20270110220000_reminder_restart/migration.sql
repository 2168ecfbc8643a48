ALTER TABLE "Hold" ADD COLUMN "restartsReminders" BOOLEAN NOT NULL DEFAULT true;

-- A dispute that ended before the upgrade starts no new reminder sequence.
UPDATE "Hold" SET "restartsReminders" = false WHERE "liftedAt" IS NOT NULL;

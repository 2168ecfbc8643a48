ALTER TABLE "VerificationToken" ADD COLUMN "payload" JSONB;

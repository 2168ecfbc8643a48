CREATE TYPE "CodeDelivery" AS ENUM ('pending', 'sent', 'failed');

ALTER TABLE "VerificationToken"
  DROP CONSTRAINT "VerificationToken_pkey",
  ADD COLUMN "id" TEXT,
  ADD COLUMN "linkHash" TEXT,
  ADD COLUMN "idempotencyKey" TEXT,
  ADD COLUMN "delivery" "CodeDelivery" NOT NULL DEFAULT 'sent';

-- `identifier` was the primary key, so it is unique among the existing rows.
UPDATE "VerificationToken" SET "id" = "identifier";

ALTER TABLE "VerificationToken" ADD CONSTRAINT "VerificationToken_pkey" PRIMARY KEY ("id");
CREATE INDEX "VerificationToken_identifier_idx" ON "VerificationToken"("identifier");

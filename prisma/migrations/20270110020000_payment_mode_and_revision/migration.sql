-- AlterTable
ALTER TABLE "Payment" ADD COLUMN     "isLive" BOOLEAN,
ADD COLUMN     "revision" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "Payment_isLive_idx" ON "Payment"("isLive");

-- The id of a Checkout Session names its mode.
UPDATE "Payment" SET "isLive" = starts_with("stripeId", 'cs_live_')
WHERE "stripeId" ~ '^cs_(live|test)_';

-- An autopay charge has the mode of the Checkout that saved its card.
UPDATE "Payment" charge SET "isLive" = (
  SELECT checkout."isLive" FROM "Payment" checkout
  WHERE checkout."accountId" = charge."accountId" AND checkout.kind = 'checkout' AND checkout.state = 'moved'
    AND checkout.request -> 'consent' IS NOT NULL AND checkout."createdAt" <= charge."createdAt"
  ORDER BY checkout."createdAt" DESC LIMIT 1)
WHERE charge.kind = 'autopay' AND charge.state = 'moved';

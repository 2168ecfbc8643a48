-- CreateEnum
CREATE TYPE "PaymentKind" AS ENUM ('checkout', 'autopay', 'refund', 'dispute');

-- CreateEnum
CREATE TYPE "PaymentState" AS ENUM ('started', 'open', 'processing', 'moved', 'failed');

-- CreateEnum
CREATE TYPE "AutopayState" AS ENUM ('on', 'needs_card', 'stopped');

-- AlterEnum
ALTER TYPE "AgreementStatus" ADD VALUE 'broken';

-- AlterEnum
ALTER TYPE "ExecutionState" ADD VALUE 'pending';

-- CreateTable
CREATE TABLE "Payment" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "kind" "PaymentKind" NOT NULL,
    "state" "PaymentState" NOT NULL,
    "amountMinor" INTEGER NOT NULL,
    "isConfirmed" BOOLEAN NOT NULL DEFAULT false,
    "stripeId" TEXT,
    "intentId" TEXT,
    "url" TEXT,
    "failure" TEXT,
    "request" JSONB,
    "postings" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Payment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StripeEvent" (
    "id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "objectId" TEXT NOT NULL,
    "receivedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "StripeEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Autopay" (
    "accountId" TEXT NOT NULL,
    "agreementId" TEXT NOT NULL,
    "state" "AutopayState" NOT NULL,
    "consent" JSONB NOT NULL,
    "customerId" TEXT NOT NULL,
    "paymentMethodId" TEXT NOT NULL,
    "card" TEXT NOT NULL,
    "delayDays" INTEGER NOT NULL DEFAULT 0,
    "notice" JSONB,
    "charges" INTEGER NOT NULL DEFAULT 0,
    "declines" INTEGER NOT NULL DEFAULT 0,
    "nextRunAt" TIMESTAMP(3),

    CONSTRAINT "Autopay_pkey" PRIMARY KEY ("accountId")
);

-- CreateIndex
CREATE INDEX "Payment_accountId_createdAt_idx" ON "Payment"("accountId", "createdAt");

-- CreateIndex
CREATE INDEX "Payment_intentId_idx" ON "Payment"("intentId");

-- AddForeignKey
ALTER TABLE "Payment" ADD CONSTRAINT "Payment_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Autopay" ADD CONSTRAINT "Autopay_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- CreateEnum
CREATE TYPE "CaseKind" AS ENUM ('unknown_write', 'unheard_write');

-- CreateEnum
CREATE TYPE "EntryType" AS ENUM ('charge', 'fee', 'interest', 'payment', 'credit', 'refund', 'write_off');

-- CreateEnum
CREATE TYPE "AgreementStatus" AS ENUM ('live', 'completed', 'ended');

-- CreateEnum
CREATE TYPE "HoldKind" AS ENUM ('dispute', 'hardship', 'stop_contact', 'attorney', 'bankruptcy');

-- CreateEnum
CREATE TYPE "TaskKind" AS ENUM ('dispute', 'hardship', 'callback', 'stop_contact');

-- AlterTable
ALTER TABLE "Appointment" ADD COLUMN     "unverifiedCallId" TEXT;

-- AlterTable
ALTER TABLE "Case" ADD COLUMN     "customerPhone" TEXT,
ADD COLUMN     "kind" "CaseKind" NOT NULL DEFAULT 'unknown_write';

-- AlterTable
ALTER TABLE "Person" ADD COLUMN     "dateOfBirth" TEXT;

-- CreateTable
CREATE TABLE "SessionEvent" (
    "id" SERIAL NOT NULL,
    "sessionId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "SessionEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Call" (
    "id" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "direction" TEXT,
    "number" TEXT,
    "endedAt" TIMESTAMP(3),
    "status" TEXT,
    "result" JSONB,

    CONSTRAINT "Call_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "number" TEXT NOT NULL,
    "last4" TEXT NOT NULL,
    "firstName" TEXT NOT NULL,
    "lastName" TEXT NOT NULL,
    "email" TEXT,
    "phone" TEXT,
    "zip" TEXT NOT NULL,
    "minimumMonthlyMinor" INTEGER,
    "dueDate" TEXT,
    "balanceMinor" INTEGER NOT NULL DEFAULT 0,
    "claimCode" TEXT NOT NULL,
    "callConsentAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AccountClaim" (
    "accountId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "claimedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AccountClaim_pkey" PRIMARY KEY ("userId","accountId")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" SERIAL NOT NULL,
    "accountId" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LedgerEntry" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "type" "EntryType" NOT NULL,
    "amountMinor" INTEGER NOT NULL,
    "description" TEXT NOT NULL,
    "effectiveDate" TEXT NOT NULL,
    "recordedAt" TIMESTAMP(3) NOT NULL,
    "sourceKey" TEXT NOT NULL,
    "correctsId" TEXT,

    CONSTRAINT "LedgerEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Agreement" (
    "id" TEXT NOT NULL,
    "reference" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "status" "AgreementStatus" NOT NULL DEFAULT 'live',
    "totalMinor" INTEGER NOT NULL,
    "terms" JSON NOT NULL,
    "channel" TEXT NOT NULL,
    "evidence" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "endReason" TEXT,

    CONSTRAINT "Agreement_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Instalment" (
    "agreementId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "dueDate" TEXT NOT NULL,
    "amountMinor" INTEGER NOT NULL,

    CONSTRAINT "Instalment_pkey" PRIMARY KEY ("agreementId","number")
);

-- CreateTable
CREATE TABLE "Hold" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "kind" "HoldKind" NOT NULL,
    "reason" TEXT NOT NULL,
    "amountMinor" INTEGER,
    "taskId" TEXT,
    "placedAt" TIMESTAMP(3) NOT NULL,
    "liftedAt" TIMESTAMP(3),

    CONSTRAINT "Hold_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" TEXT NOT NULL,
    "reference" TEXT NOT NULL,
    "kind" "TaskKind" NOT NULL,
    "accountId" TEXT,
    "name" TEXT NOT NULL,
    "phone" TEXT,
    "email" TEXT,
    "details" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "closedAt" TIMESTAMP(3),
    "closedBy" TEXT,
    "outcome" TEXT,
    "note" TEXT,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "SessionEvent_sessionId_idx" ON "SessionEvent"("sessionId");

-- CreateIndex
CREATE INDEX "Call_startedAt_idx" ON "Call"("startedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Account_number_key" ON "Account"("number");

-- CreateIndex
CREATE UNIQUE INDEX "Account_claimCode_key" ON "Account"("claimCode");

-- CreateIndex
CREATE INDEX "Account_zip_last4_idx" ON "Account"("zip", "last4");

-- CreateIndex
CREATE INDEX "Account_email_idx" ON "Account"("email");

-- CreateIndex
CREATE INDEX "Account_phone_idx" ON "Account"("phone");

-- CreateIndex
CREATE INDEX "Verification_accountId_idx" ON "Verification"("accountId");

-- CreateIndex
CREATE INDEX "Verification_sessionId_idx" ON "Verification"("sessionId");

-- CreateIndex
CREATE UNIQUE INDEX "LedgerEntry_sourceKey_key" ON "LedgerEntry"("sourceKey");

-- CreateIndex
CREATE UNIQUE INDEX "LedgerEntry_correctsId_key" ON "LedgerEntry"("correctsId");

-- CreateIndex
CREATE INDEX "LedgerEntry_accountId_effectiveDate_idx" ON "LedgerEntry"("accountId", "effectiveDate");

-- CreateIndex
CREATE UNIQUE INDEX "Agreement_reference_key" ON "Agreement"("reference");

-- CreateIndex
CREATE INDEX "Agreement_accountId_idx" ON "Agreement"("accountId");

-- CreateIndex
CREATE UNIQUE INDEX "Hold_taskId_key" ON "Hold"("taskId");

-- CreateIndex
CREATE INDEX "Hold_accountId_idx" ON "Hold"("accountId");

-- CreateIndex
CREATE UNIQUE INDEX "Task_reference_key" ON "Task"("reference");

-- CreateIndex
CREATE INDEX "Task_closedAt_createdAt_idx" ON "Task"("closedAt", "createdAt");

-- CreateIndex
CREATE INDEX "Task_accountId_idx" ON "Task"("accountId");

-- CreateIndex
CREATE INDEX "Task_actor_idx" ON "Task"("actor");

-- CreateIndex
CREATE INDEX "Appointment_unverifiedCallId_idx" ON "Appointment"("unverifiedCallId");

-- CreateIndex
CREATE INDEX "Execution_sessionId_idx" ON "Execution"("sessionId");

-- CreateIndex
CREATE INDEX "Person_phone_idx" ON "Person"("phone");

-- AddForeignKey
ALTER TABLE "AccountClaim" ADD CONSTRAINT "AccountClaim_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccountClaim" ADD CONSTRAINT "AccountClaim_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Verification" ADD CONSTRAINT "Verification_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LedgerEntry" ADD CONSTRAINT "LedgerEntry_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LedgerEntry" ADD CONSTRAINT "LedgerEntry_correctsId_fkey" FOREIGN KEY ("correctsId") REFERENCES "LedgerEntry"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Agreement" ADD CONSTRAINT "Agreement_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Instalment" ADD CONSTRAINT "Instalment_agreementId_fkey" FOREIGN KEY ("agreementId") REFERENCES "Agreement"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Hold" ADD CONSTRAINT "Hold_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Hold" ADD CONSTRAINT "Hold_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- What follows is written by hand: Prisma's schema cannot express it, and drift checks do not see it.

CREATE UNIQUE INDEX "Agreement_one_live_per_account" ON "Agreement" ("accountId") WHERE "status" = 'live';

ALTER TABLE "Instalment" ADD CONSTRAINT "Instalment_is_positive" CHECK ("amountMinor" > 0);

-- A type has one direction, and a correction runs against it.
ALTER TABLE "LedgerEntry" ADD CONSTRAINT "LedgerEntry_sign_fits_type" CHECK (
    "amountMinor" <> 0
    AND ("amountMinor" > 0) = (("type" IN ('charge', 'fee', 'interest', 'refund')) = ("correctsId" IS NULL))
);

CREATE TRIGGER "LedgerEntry_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "LedgerEntry"
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- The update also takes the account's row lock, so an entry and an agreement take turns.
CREATE FUNCTION keep_balance() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE "Account" SET "balanceMinor" = "balanceMinor" + posted.total
    FROM (SELECT "accountId", sum("amountMinor") AS total FROM inserted GROUP BY 1) posted
    WHERE id = posted."accountId";
    RETURN NULL;
END;
$$;

CREATE TRIGGER "LedgerEntry_keep_balance" AFTER INSERT ON "LedgerEntry"
    REFERENCING NEW TABLE AS inserted FOR EACH STATEMENT EXECUTE FUNCTION keep_balance();

CREATE FUNCTION refuse_balance_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'A balance changes only by a ledger entry';
END;
$$;

CREATE TRIGGER "Account_balance_from_ledger" BEFORE UPDATE OF "balanceMinor" ON "Account"
    FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_balance_change();

CREATE TRIGGER "Account_opens_at_zero" BEFORE INSERT ON "Account"
    FOR EACH ROW WHEN (NEW."balanceMinor" <> 0) EXECUTE FUNCTION refuse_balance_change();

-- CreateEnum
CREATE TYPE "ContactChannel" AS ENUM ('email', 'call');

-- CreateEnum
CREATE TYPE "ContactOutcome" AS ENUM ('skipped', 'sent', 'dialled', 'placed', 'not_placed', 'unknown');

-- CreateTable
CREATE TABLE "Contact" (
    "id" SERIAL NOT NULL,
    "accountId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "channel" "ContactChannel" NOT NULL,
    "outcome" "ContactOutcome" NOT NULL,
    "about" TEXT NOT NULL,
    "reason" TEXT,
    "address" TEXT,
    "callId" TEXT,
    "followsId" INTEGER,

    CONSTRAINT "Contact_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AccountReview" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "version" INTEGER NOT NULL DEFAULT 0,
    "date" TEXT NOT NULL DEFAULT '',
    "afterId" TEXT,

    CONSTRAINT "AccountReview_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Contact_followsId_key" ON "Contact"("followsId");

-- CreateIndex
CREATE INDEX "Contact_accountId_idx" ON "Contact"("accountId");

-- CreateIndex
CREATE INDEX "Contact_address_at_idx" ON "Contact"("address", "at");

-- CreateIndex
CREATE INDEX "Call_number_idx" ON "Call"("number");

-- AddForeignKey
ALTER TABLE "Contact" ADD CONSTRAINT "Contact_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Contact" ADD CONSTRAINT "Contact_followsId_fkey" FOREIGN KEY ("followsId") REFERENCES "Contact"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

CREATE TRIGGER "Contact_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "Contact"
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

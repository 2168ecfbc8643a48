-- AlterTable
ALTER TABLE "Appointment" ADD COLUMN     "movedAt" TIMESTAMP(3),
ADD COLUMN     "remindedAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "Person" ADD COLUMN     "accountId" TEXT,
ADD COLUMN     "version" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "Person_accountId_idx" ON "Person"("accountId");

-- AddForeignKey
ALTER TABLE "Person" ADD CONSTRAINT "Person_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- What follows is written by hand: Prisma's schema cannot express it, and drift checks do not see it.

-- A search reads the first few entries of each of these, however many people match. Its queries
-- must repeat the expressions exactly: see lib/people/search-people.ts.
CREATE INDEX "Person_by_name" ON "Person" ((fold_for_search(name) COLLATE "C"));
CREATE INDEX "Person_by_second_name" ON "Person" ((fold_for_search(substr(name, strpos(name, ' ') + 1)) COLLATE "C"));
CREATE INDEX "Person_by_last_name" ON "Person" ((fold_for_search(split_part(name, ' ', -1) || ' ' || name) COLLATE "C"));
CREATE INDEX "Person_by_email" ON "Person" ((lower(email) COLLATE "C"));
CREATE INDEX "Person_by_phone" ON "Person" ((substr(phone, 2) COLLATE "C"));
CREATE INDEX "Person_by_phone_end" ON "Person" ((reverse(phone) COLLATE "C"));

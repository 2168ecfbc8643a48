-- A session belongs either to a login, or to one account whose bill link passed its check.
ALTER TABLE "Session"
  ALTER COLUMN "userId" DROP NOT NULL,
  ADD COLUMN "accountId" TEXT,
  ADD COLUMN "accountEmail" TEXT,
  ADD CONSTRAINT "Session_one_subject" CHECK (num_nonnulls("userId", "accountId") = 1),
  ADD CONSTRAINT "Session_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE INDEX "Session_accountId_idx" ON "Session"("accountId");

ALTER TABLE "Person"
  ADD COLUMN "failedLinkCount" INTEGER NOT NULL DEFAULT 0,
  ADD COLUMN "isUnlinked" BOOLEAN NOT NULL DEFAULT false,
  ADD CONSTRAINT "Person_unlinked_has_no_login" CHECK (NOT "isUnlinked" OR "userId" IS NULL);

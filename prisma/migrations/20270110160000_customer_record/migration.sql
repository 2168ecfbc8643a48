CREATE TYPE "PhoneLabel" AS ENUM ('mobile', 'home', 'work', 'other');

ALTER TABLE "Person"
  ADD COLUMN "phoneLabel" "PhoneLabel",
  ADD COLUMN "chartNumber" TEXT,
  ADD COLUMN "street" TEXT,
  ADD COLUMN "city" TEXT,
  ADD COLUMN "state" TEXT,
  ADD COLUMN "zip" TEXT,
  ADD COLUMN "staffNotes" TEXT,
  ADD COLUMN "staffAlert" TEXT;
CREATE UNIQUE INDEX "Person_chartNumber_key" ON "Person"("chartNumber");

CREATE TABLE "PersonPhone" (
    "personId" TEXT NOT NULL,
    "phone" TEXT NOT NULL,
    "label" "PhoneLabel",

    CONSTRAINT "PersonPhone_pkey" PRIMARY KEY ("personId","phone")
);
CREATE INDEX "PersonPhone_phone_idx" ON "PersonPhone"("phone");
ALTER TABLE "PersonPhone" ADD CONSTRAINT "PersonPhone_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Queries must repeat these expressions exactly: see lib/features/people/search-people.ts.
CREATE INDEX "PersonPhone_by_phone" ON "PersonPhone" ((substr(phone, 2) COLLATE "C"));
CREATE INDEX "PersonPhone_by_phone_end" ON "PersonPhone" ((reverse(phone) COLLATE "C"));

ALTER TABLE "Account" ALTER COLUMN "zip" DROP NOT NULL, ADD COLUMN "holderId" TEXT;
CREATE UNIQUE INDEX "Account_holderId_key" ON "Account"("holderId");
ALTER TABLE "Account" ADD CONSTRAINT "Account_holderId_fkey" FOREIGN KEY ("holderId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- A person becomes the holder only if staff charged them to the account, or they sign in with its
-- email. The name must be equal, no contact detail may conflict, and the match must be one-to-one.
-- No email or phone is copied in either direction, so no login or caller gains access.
WITH candidate AS (
  SELECT id AS "personId", "accountId" FROM "Person" WHERE "accountId" IS NOT NULL
  UNION ALL
  SELECT p.id, a.id FROM "Person" p JOIN "Account" a ON a.email = p.email WHERE p."accountId" IS NULL
), namesake AS (
  SELECT c.*, count(*) OVER (PARTITION BY c."personId") AS "accountCount",
    count(*) OVER (PARTITION BY c."accountId") AS "personCount",
    (p."accountId" IS NOT NULL OR p."isSelf") AND NOT p."isUnlinked"
      AND (p.email <> a.email) IS NOT TRUE AND (p.phone <> a.phone) IS NOT TRUE AS "isConsistent"
  FROM candidate c JOIN "Person" p ON p.id = c."personId" JOIN "Account" a ON a.id = c."accountId"
  WHERE fold_for_search(p.name) = fold_for_search(trim(a."firstName" || ' ' || a."lastName"))
)
UPDATE "Account" a SET "holderId" = n."personId" FROM namesake n
WHERE a.id = n."accountId" AND n."isConsistent" AND n."accountCount" = 1 AND n."personCount" = 1;

UPDATE "Person" p SET "accountId" = a.id, zip = a.zip FROM "Account" a WHERE a."holderId" = p.id;

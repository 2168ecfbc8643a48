CREATE TYPE "ServiceAudience" AS ENUM ('everyone', 'existing_patients', 'staff');

ALTER TABLE "Service"
  ADD COLUMN "audience" "ServiceAudience" NOT NULL DEFAULT 'everyone',
  ADD COLUMN "isPriceHidden" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "intakeQuestions" JSONB NOT NULL DEFAULT '[]';

ALTER TABLE "Appointment" ADD COLUMN "intakeAnswers" JSONB NOT NULL DEFAULT '[]';

ALTER TABLE "Person" ADD COLUMN "isSelfRegistered" BOOLEAN NOT NULL DEFAULT false;

-- A customer inserted the row if it is newer than its login, or as old as an unverified call's booking.
UPDATE "Person" person SET "isSelfRegistered" = true
WHERE "importSequence" IS NULL AND "chartNumber" IS NULL AND "accountId" IS NULL
  AND (
    EXISTS (SELECT FROM "User" WHERE id = person."userId" AND "createdAt" <= person."createdAt")
    OR EXISTS (
      SELECT FROM "Appointment"
      WHERE "personId" = person.id AND "unverifiedCallId" IS NOT NULL
        AND "createdAt" < person."createdAt" + interval '1 minute'
    )
  )
  AND NOT EXISTS (SELECT FROM "DomainEvent" WHERE subject = person.id AND type = 'person.added');

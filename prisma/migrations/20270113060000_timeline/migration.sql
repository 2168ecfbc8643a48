ALTER TABLE "Session" ADD COLUMN "signInMethod" TEXT;

-- Existing rows stay null: their identification was not recorded.
ALTER TABLE "Execution" ADD COLUMN "identification" JSONB;

CREATE TABLE "EmailDelivery" (
    "jobId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "subject" TEXT NOT NULL,
    "recipient" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "isSent" BOOLEAN NOT NULL,

    CONSTRAINT "EmailDelivery_pkey" PRIMARY KEY ("jobId")
);

CREATE INDEX "EmailDelivery_subject_at_idx" ON "EmailDelivery"("subject", "at");
CREATE INDEX "DomainEvent_actor_at_idx" ON "DomainEvent"("actor", "at");
CREATE INDEX "DomainEvent_type_at_idx" ON "DomainEvent"("type", "at");
CREATE INDEX "Execution_actor_createdAt_idx" ON "Execution"("actor", "createdAt");
CREATE INDEX "LedgerEntry_accountId_recordedAt_idx" ON "LedgerEntry"("accountId", "recordedAt");

-- Finds the name of a person whom a merge deleted.
CREATE INDEX "DomainEvent_by_duplicate" ON "DomainEvent" ((payload->>'duplicateId'))
    WHERE type = 'person.merged';

-- The lock key of a booking that inserts its person has no person id, so it is found by its outcome.
CREATE INDEX "Execution_by_first_appointment" ON "Execution" ((outcome #>> '{data,appointment,reference}'))
    WHERE "lockKey" LIKE 'bookings:%:%';

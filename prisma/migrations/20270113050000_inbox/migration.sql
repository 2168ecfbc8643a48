ALTER TABLE "CustomerRequest" ADD COLUMN "assigneeId" TEXT;
ALTER TABLE "CustomerRequest" ADD CONSTRAINT "CustomerRequest_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;
CREATE INDEX "CustomerRequest_kind_closedAt_idx" ON "CustomerRequest"("kind", "closedAt");
CREATE INDEX "CustomerRequest_assigneeId_closedAt_idx" ON "CustomerRequest"("assigneeId", "closedAt");
CREATE INDEX "CustomerRequest_search" ON "CustomerRequest" USING GIN ("reference" gin_trgm_ops, "name" gin_trgm_ops, "email" gin_trgm_ops);

CREATE TYPE "FailedMessageOutcome" AS ENUM ('retried', 'dismissed');

CREATE TABLE "FailedMessage" (
    "id" TEXT NOT NULL,
    "heading" TEXT,
    "address" TEXT,
    "name" TEXT,
    "phone" TEXT,
    "rejection" TEXT,
    "failedAt" TIMESTAMP(3) NOT NULL,
    "assigneeId" TEXT,
    "closedAt" TIMESTAMP(3),
    "closedBy" TEXT,
    "outcome" "FailedMessageOutcome",

    CONSTRAINT "FailedMessage_pkey" PRIMARY KEY ("id")
);
ALTER TABLE "FailedMessage" ADD CONSTRAINT "FailedMessage_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;
CREATE INDEX "FailedMessage_closedAt_idx" ON "FailedMessage"("closedAt");
CREATE INDEX "FailedMessage_assigneeId_closedAt_idx" ON "FailedMessage"("assigneeId", "closedAt");
CREATE INDEX "FailedMessage_address_idx" ON "FailedMessage"("address");
CREATE INDEX "FailedMessage_search" ON "FailedMessage" USING GIN ("name" gin_trgm_ops, "address" gin_trgm_ops, "heading" gin_trgm_ops);

-- The inbox's order. `"closedAt" IS NULL` on a leading column would still need a sort.
CREATE INDEX "CustomerRequest_open" ON "CustomerRequest"("kind", "createdAt", "id") WHERE "closedAt" IS NULL;
CREATE INDEX "FailedMessage_open" ON "FailedMessage"("failedAt", "id") WHERE "closedAt" IS NULL;

-- Emails that have already failed, by the job types of version 0.1.0.
INSERT INTO "FailedMessage" (id, heading, address, name, phone, "failedAt")
SELECT job.id, job.payload->>'heading', recipient.address, contact.name, contact.phone, job."runAt"
FROM "Job" job
LEFT JOIN "Case" c ON job.type = 'case_mail' AND c.id = job.payload->>'caseId'
LEFT JOIN "Account" a ON job.type = 'overdue_mail' AND a.id = job.payload->>'accountId'
CROSS JOIN LATERAL (SELECT coalesce(job.payload->>'to', c."customerEmail", a.email) AS address) recipient
LEFT JOIN LATERAL (
  SELECT name, phone FROM "Person" WHERE email = recipient.address
  UNION ALL SELECT "firstName" || ' ' || "lastName", phone FROM "Account" WHERE email = recipient.address
  LIMIT 1) contact ON true
WHERE job.state = 'failed'
  AND job.type IN ('letter', 'appointment_mail', 'case_mail', 'case_alert_mail', 'overdue_mail');

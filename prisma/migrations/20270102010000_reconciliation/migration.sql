-- For searching cases by any part of a word.
CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateEnum
CREATE TYPE "CaseState" AS ENUM ('open', 'happened', 'did_not_happen');

-- CreateEnum
CREATE TYPE "Urgency" AS ENUM ('reopened', 'needs_person', 'checking');

-- CreateEnum
CREATE TYPE "CheckFinding" AS ENUM ('found', 'not_found', 'could_not_check');

-- AlterEnum
ALTER TYPE "ExecutionState" ADD VALUE 'unknown';

-- AlterTable
ALTER TABLE "Execution" ADD COLUMN     "deadlineAt" TIMESTAMP(3),
ADD COLUMN     "dispatch" JSON,
ADD COLUMN     "sealedRequest" TEXT;

-- CreateTable
CREATE TABLE "Case" (
    "id" TEXT NOT NULL,
    "reference" TEXT NOT NULL,
    "executionId" TEXT NOT NULL,
    "lockKey" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "customerName" TEXT NOT NULL,
    "customerEmail" TEXT,
    "cause" TEXT NOT NULL,
    "state" "CaseState" NOT NULL DEFAULT 'open',
    "urgency" "Urgency" NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "assigneeId" TEXT,
    "openedAt" TIMESTAMP(3) NOT NULL,
    "settledAt" TIMESTAMP(3),
    "settledBy" TEXT,
    "evidence" JSON,
    "lastFinding" "CheckFinding",
    "lastCheckedAt" TIMESTAMP(3),
    "nextCheckAt" TIMESTAMP(3),
    "sendingUntil" TIMESTAMP(3),

    CONSTRAINT "Case_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CaseEvent" (
    "id" SERIAL NOT NULL,
    "caseId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "kind" TEXT NOT NULL,
    "by" TEXT,
    "text" TEXT NOT NULL,

    CONSTRAINT "CaseEvent_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Case_reference_key" ON "Case"("reference");

-- CreateIndex
CREATE UNIQUE INDEX "Case_executionId_key" ON "Case"("executionId");

-- CreateIndex
CREATE INDEX "Case_state_urgency_openedAt_id_idx" ON "Case"("state", "urgency", "openedAt", "id");

-- CreateIndex
CREATE INDEX "Case_state_assigneeId_idx" ON "Case"("state", "assigneeId");

-- CreateIndex
CREATE INDEX "Case_settledAt_idx" ON "Case"("settledAt");

-- CreateIndex
CREATE INDEX "Case_actor_state_idx" ON "Case"("actor", "state");

-- CreateIndex
CREATE INDEX "Case_lockKey_idx" ON "Case"("lockKey");

-- CreateIndex
CREATE INDEX "Case_search" ON "Case" USING GIN ("reference" gin_trgm_ops, "customerName" gin_trgm_ops, "customerEmail" gin_trgm_ops, "title" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "CaseEvent_caseId_idx" ON "CaseEvent"("caseId");

-- CreateIndex
CREATE INDEX "Execution_lockKey_createdAt_idx" ON "Execution"("lockKey", "createdAt");

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_executionId_fkey" FOREIGN KEY ("executionId") REFERENCES "Execution"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Case" ADD CONSTRAINT "Case_assigneeId_fkey" FOREIGN KEY ("assigneeId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CaseEvent" ADD CONSTRAINT "CaseEvent_caseId_fkey" FOREIGN KEY ("caseId") REFERENCES "Case"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- What follows is written by hand: Prisma's schema cannot express it, and drift checks do not see it.

-- Searched every second for claims past their deadline, so it holds only those in flight.
CREATE INDEX "Execution_in_flight" ON "Execution" ("deadlineAt") WHERE "state" = 'claimed';

CREATE TRIGGER "CaseEvent_append_only" BEFORE UPDATE OR DELETE OR TRUNCATE ON "CaseEvent"
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A turn's look-ups, for lib/runtime/journal-entry.ts. Planning them costs more than running them,
-- and a function keeps its plans, even behind a pooler. STABLE makes it see the moment that its
-- caller sees. Sequential scans are off so that a plan kept from a new, empty table stays quick.
CREATE FUNCTION journal_entry(approval_key text) RETURNS json
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN (SELECT row_to_json(entry) FROM (
        SELECT id, "approvalKey", "toolId", actor, outcome,
            extract(epoch FROM "deadlineAt") * 1000 AS "deadlineAt",
            (SELECT reference FROM "Case" WHERE "executionId" = e.id AND state = 'open') AS "openCase"
        FROM "Execution" e WHERE "approvalKey" = approval_key) entry);
END;
$$;

-- Neither part of it reads the key's settled executions.
CREATE FUNCTION journal_lock(lock_key text) RETURNS json
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN json_build_object(
        'holder', (SELECT journal_entry("approvalKey") FROM "Execution" WHERE id = coalesce(
            (SELECT "executionId" FROM "Case" WHERE "lockKey" = lock_key AND state = 'open' LIMIT 1),
            (SELECT id FROM "Execution"
                WHERE "lockKey" = lock_key AND state NOT IN ('happened', 'did_not_happen')))),
        'caseSettledAt',
        (SELECT extract(epoch FROM max("settledAt")) * 1000 FROM "Case" WHERE "lockKey" = lock_key));
END;
$$;

-- CreateTable
CREATE TABLE "OwedChange" (
    "id" BIGSERIAL NOT NULL,
    "dueDate" TEXT,
    "accounts" INTEGER NOT NULL,
    "totalMinor" BIGINT NOT NULL,

    CONSTRAINT "OwedChange_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Agreement_createdAt_idx" ON "Agreement"("createdAt");
-- CreateIndex
CREATE INDEX "SessionEvent_at_idx" ON "SessionEvent"("at");

-- Pruning reads only the calls that still have a transcript.
CREATE INDEX "Call_with_transcript" ON "Call" ("startedAt") WHERE result->'transcript' <> '[]';

-- An account opens at zero, and cannot be deleted once it has a ledger, so only an update counts.
CREATE FUNCTION note_owed_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO "OwedChange" ("dueDate", accounts, "totalMinor")
    SELECT "dueDate", sum(sign), sum(sign * "balanceMinor") FROM (
        SELECT "dueDate", "balanceMinor", 1 AS sign FROM after_update
        UNION ALL SELECT "dueDate", "balanceMinor", -1 FROM before_update) changed
    WHERE "balanceMinor" > 0
    GROUP BY 1 HAVING sum(sign) <> 0 OR sum(sign * "balanceMinor") <> 0;
    RETURN NULL;
END;
$$;

CREATE TRIGGER "Account_note_owed_change" AFTER UPDATE ON "Account"
    REFERENCING OLD TABLE AS before_update NEW TABLE AS after_update
    FOR EACH STATEMENT EXECUTE FUNCTION note_owed_change();

INSERT INTO "OwedChange" ("dueDate", accounts, "totalMinor")
SELECT "dueDate", count(*), sum("balanceMinor") FROM "Account" WHERE "balanceMinor" > 0 GROUP BY 1;

-- Charges are left out, so that an import does not pay for it.
CREATE INDEX "LedgerEntry_collected" ON "LedgerEntry" ("effectiveDate") WHERE type IN ('payment', 'refund');

-- In byte order, all the keys that start with one customer's are one range of the index.
ALTER TABLE "Execution" ALTER COLUMN "lockKey" TYPE text COLLATE "C";
ALTER TABLE "Case" ALTER COLUMN "lockKey" TYPE text COLLATE "C";

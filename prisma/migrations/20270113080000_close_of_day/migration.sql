-- The close of day reads one day's approvals, and the money that was recorded on it.
CREATE INDEX "Execution_createdAt_idx" ON "Execution"("createdAt");
CREATE INDEX "LedgerEntry_money_recorded" ON "LedgerEntry" ("recordedAt")
    WHERE type IN ('payment', 'refund', 'insurance');

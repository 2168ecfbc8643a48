-- Renames only: no row changes.

ALTER TYPE "AgreementStatus" RENAME TO "PaymentPlanStatus";
ALTER TYPE "TaskKind" RENAME TO "CustomerRequestKind";
ALTER TYPE "ContactChannel" RENAME TO "OutreachChannel";
ALTER TYPE "ContactOutcome" RENAME TO "OutreachOutcome";
ALTER TYPE "CheckFinding" RENAME TO "CheckResult";

ALTER TABLE "Agreement" RENAME TO "PaymentPlan";
ALTER TABLE "Instalment" RENAME TO "Installment";
ALTER TABLE "Task" RENAME TO "CustomerRequest";
ALTER TABLE "Contact" RENAME TO "OutreachAttempt";
ALTER TABLE "OwedChange" RENAME TO "ReceivablesDelta";
ALTER TABLE "AccountReview" RENAME TO "OutreachCursor";
ALTER TABLE "ImportedVisit" RENAME TO "ImportedAppointment";
ALTER TABLE "AuditEntry" RENAME TO "DomainEvent";

ALTER TABLE "Appointment" RENAME COLUMN "movedAt" TO "rescheduledAt";
ALTER TABLE "Case" RENAME COLUMN "lastFinding" TO "lastCheckResult";
ALTER TABLE "Connection" RENAME COLUMN "sealedSecret" TO "encryptedSecret";
ALTER TABLE "Execution" RENAME COLUMN "sealedRequest" TO "encryptedRequest";
ALTER TABLE "Hold" RENAME COLUMN "taskId" TO "customerRequestId";
ALTER TABLE "Autopay" RENAME COLUMN "agreementId" TO "paymentPlanId";
ALTER TABLE "Installment" RENAME COLUMN "agreementId" TO "paymentPlanId";
ALTER TABLE "DomainEvent" RENAME COLUMN "action" TO "type";
ALTER TABLE "DomainEvent" RENAME COLUMN "details" TO "payload";
ALTER TABLE "Import" RENAME COLUMN "refusal" TO "error";

ALTER TABLE "PaymentPlan" RENAME CONSTRAINT "Agreement_pkey" TO "PaymentPlan_pkey";
ALTER TABLE "Installment" RENAME CONSTRAINT "Instalment_pkey" TO "Installment_pkey";
ALTER TABLE "CustomerRequest" RENAME CONSTRAINT "Task_pkey" TO "CustomerRequest_pkey";
ALTER TABLE "OutreachAttempt" RENAME CONSTRAINT "Contact_pkey" TO "OutreachAttempt_pkey";
ALTER TABLE "ReceivablesDelta" RENAME CONSTRAINT "OwedChange_pkey" TO "ReceivablesDelta_pkey";
ALTER TABLE "OutreachCursor" RENAME CONSTRAINT "AccountReview_pkey" TO "OutreachCursor_pkey";
ALTER TABLE "ImportedAppointment" RENAME CONSTRAINT "ImportedVisit_pkey" TO "ImportedAppointment_pkey";
ALTER TABLE "DomainEvent" RENAME CONSTRAINT "AuditEntry_pkey" TO "DomainEvent_pkey";
ALTER TABLE "PaymentPlan" RENAME CONSTRAINT "Agreement_accountId_fkey" TO "PaymentPlan_accountId_fkey";
ALTER TABLE "Installment" RENAME CONSTRAINT "Instalment_agreementId_fkey" TO "Installment_paymentPlanId_fkey";
ALTER TABLE "Installment" RENAME CONSTRAINT "Instalment_is_positive" TO "Installment_is_positive";
ALTER TABLE "Hold" RENAME CONSTRAINT "Hold_taskId_fkey" TO "Hold_customerRequestId_fkey";
ALTER TABLE "CustomerRequest" RENAME CONSTRAINT "Task_accountId_fkey" TO "CustomerRequest_accountId_fkey";
ALTER TABLE "OutreachAttempt" RENAME CONSTRAINT "Contact_accountId_fkey" TO "OutreachAttempt_accountId_fkey";
ALTER TABLE "OutreachAttempt" RENAME CONSTRAINT "Contact_followsId_fkey" TO "OutreachAttempt_followsId_fkey";

ALTER INDEX "AuditEntry_subject_at_idx" RENAME TO "DomainEvent_subject_at_idx";
ALTER INDEX "AuditEntry_at_idx" RENAME TO "DomainEvent_at_idx";
ALTER INDEX "Agreement_reference_key" RENAME TO "PaymentPlan_reference_key";
ALTER INDEX "Agreement_accountId_idx" RENAME TO "PaymentPlan_accountId_idx";
ALTER INDEX "Agreement_createdAt_idx" RENAME TO "PaymentPlan_createdAt_idx";
ALTER INDEX "Agreement_one_live_per_account" RENAME TO "PaymentPlan_one_live_per_account";
ALTER INDEX "Hold_taskId_key" RENAME TO "Hold_customerRequestId_key";
ALTER INDEX "Task_reference_key" RENAME TO "CustomerRequest_reference_key";
ALTER INDEX "Task_closedAt_createdAt_idx" RENAME TO "CustomerRequest_closedAt_createdAt_idx";
ALTER INDEX "Task_accountId_idx" RENAME TO "CustomerRequest_accountId_idx";
ALTER INDEX "Task_actor_idx" RENAME TO "CustomerRequest_actor_idx";
ALTER INDEX "Contact_followsId_key" RENAME TO "OutreachAttempt_followsId_key";
ALTER INDEX "Contact_accountId_idx" RENAME TO "OutreachAttempt_accountId_idx";
ALTER INDEX "Contact_address_at_idx" RENAME TO "OutreachAttempt_address_at_idx";

ALTER SEQUENCE "Contact_id_seq" RENAME TO "OutreachAttempt_id_seq";
ALTER SEQUENCE "OwedChange_id_seq" RENAME TO "ReceivablesDelta_id_seq";

ALTER TRIGGER "AuditEntry_append_only" ON "DomainEvent" RENAME TO "DomainEvent_append_only";
ALTER TRIGGER "Contact_append_only" ON "OutreachAttempt" RENAME TO "OutreachAttempt_append_only";
ALTER TRIGGER "Account_note_owed_change" ON "Account" RENAME TO "Account_insert_receivables_delta";

-- A function body is stored as text, so a table rename does not update it.
ALTER FUNCTION note_owed_change() RENAME TO insert_receivables_delta;
CREATE OR REPLACE FUNCTION insert_receivables_delta() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO "ReceivablesDelta" ("dueDate", accounts, "totalMinor")
    SELECT "dueDate", sum(sign), sum(sign * "balanceMinor") FROM (
        SELECT "dueDate", "balanceMinor", 1 AS sign FROM after_update
        UNION ALL SELECT "dueDate", "balanceMinor", -1 FROM before_update) changed
    WHERE "balanceMinor" > 0
    GROUP BY 1 HAVING sum(sign) <> 0 OR sum(sign * "balanceMinor") <> 0;
    RETURN NULL;
END;
$$;

-- PostgreSQL 18 names each NOT NULL constraint after its table and column. Earlier versions have none.
DO $$
DECLARE
    renamed record;
BEGIN
    FOR renamed IN
        SELECT relname, conname, relname || '_' || attname || '_not_null' AS new_name
        FROM pg_constraint
        JOIN pg_class ON pg_class.oid = conrelid
        JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
        WHERE contype = 'n' AND pg_table_is_visible(conrelid) AND relname IN (
            'PaymentPlan', 'Installment', 'CustomerRequest', 'OutreachAttempt', 'ReceivablesDelta',
            'OutreachCursor', 'ImportedAppointment', 'DomainEvent', 'Autopay')
    LOOP
        CONTINUE WHEN renamed.conname = renamed.new_name;
        EXECUTE format('ALTER TABLE %I RENAME CONSTRAINT %I TO %I',
            renamed.relname, renamed.conname, renamed.new_name);
    END LOOP;
END;
$$;

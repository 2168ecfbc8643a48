-- An open review posts its difference with the due date of its file.
ALTER TABLE "ImportReview" ADD COLUMN "dueDate" TEXT;
UPDATE "ImportReview" r SET "dueDate" = a."dueDate" FROM "Account" a
WHERE a.id = r."accountId" AND r."decidedBy" IS NULL;

-- "Charge" has held the due dates since 20270110150001_dated_charges.
ALTER TABLE "Account" DROP COLUMN "dueDate";

-- Existing rows keep a null code, and their text is shown as stored.
ALTER TABLE "CaseEvent" ADD COLUMN "code" TEXT;

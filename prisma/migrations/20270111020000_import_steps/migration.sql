ALTER TABLE "Import" ADD COLUMN "progress" JSON;

-- The `sequence` of the import whose publish step is running, or null in any other transaction.
CREATE FUNCTION current_import_sequence() RETURNS integer LANGUAGE sql STABLE
    RETURN nullif(current_setting('duebook.import_sequence', true), '')::integer;

ALTER TABLE "Account" ADD COLUMN "importSequence" INTEGER DEFAULT current_import_sequence();
ALTER TABLE "Account" ADD CONSTRAINT "Account_importSequence_fkey" FOREIGN KEY ("importSequence")
    REFERENCES "Import"("sequence") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Person" ADD COLUMN "importSequence" INTEGER DEFAULT current_import_sequence();
ALTER TABLE "Person" ADD CONSTRAINT "Person_importSequence_fkey" FOREIGN KEY ("importSequence")
    REFERENCES "Import"("sequence") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Appointment" ADD COLUMN "importSequence" INTEGER DEFAULT current_import_sequence();
ALTER TABLE "Appointment" ADD CONSTRAINT "Appointment_importSequence_fkey" FOREIGN KEY ("importSequence")
    REFERENCES "Import"("sequence") ON DELETE RESTRICT ON UPDATE CASCADE;
